#include "tests/sim/cluster_storm/faults.h"

/* The longest are beyond the 8 s after which a shard counts as dead, and the 10 s for which an
 * emptied Redis waits for it. */
static int roll_outage_ms(struct community *community)
{
    return community_roll(community, 1, community_one_in(community, 3) ? 16000 : 1000);
}

static void restart_redis(struct community *community, void (*load)(struct fake_redis *redis))
{
    int outage_ms = community_roll(community, 1, 2000);
    for (int i = 0; i < community->node_count; i++) {
        redis_link_break(&community->nodes[i].link, outage_ms, community_one_in(community, 2));
    }
    load(&community->redis);
}

void faults_strike(struct community *community)
{
    struct node *node = community_any_node(community);
    int roll = community_roll(community, 0, 19);
    if (roll < 5) {
        node->link.delay_ms = community_roll(community, 0, roll == 0 ? 900 : 100);
    } else if (roll < 11) {
        redis_link_break(&node->link, roll_outage_ms(community), community_one_in(community, 2));
    } else if (roll < 14) {
        fake_redis_save(&community->redis);
    } else if (roll < 16) {
        restart_redis(community, roll == 14 ? fake_redis_flush : fake_redis_restore);
    } else if (node->rig->is_down) {
        return;
    } else if (roll < 18) {
        node_upgrade(node, community_roll(community, 0, 200));
    } else {
        node_crash(node, roll_outage_ms(community));
    }
}

void faults_begin_absence(struct community *community)
{
    struct node *node = community_any_node(community);
    int absence_ms = community_roll(community, 20000, 50000);
    if (node->rig->is_down || community_one_in(community, 2)) {
        redis_link_break(&node->link, absence_ms, community_one_in(community, 2));
    } else {
        node_crash(node, absence_ms);
    }
}

void faults_clear(struct community *community)
{
    for (int i = 0; i < community->node_count; i++) {
        struct node *node = &community->nodes[i];
        node_rejoin(node);
        node->link.delay_ms = 1;
        node->link.down_until_ms = 0;
        node->returns_ms = 0;
    }
}
