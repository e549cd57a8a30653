/* The count of a person's orders that a match publishes. */
#include "shardd/players/player.h"
#include "shardd/rooms/room.h"
#include "tests/support/peer.h"

static uint32_t orders_of(const struct peer *peer)
{
    const struct player *player = peer_player(peer);
    struct activity activity;
    assert_true(match_activity(player->room->match, player->id, &activity));
    return activity.orders;
}

TEST(each_order_counts_once_however_often_it_is_sent_and_across_an_upgrade)
{
    struct rig *rig = rig_new("freeze_time=0");
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    rig_start(rig, peers, 2);
    rig_run(rig, 1000);
    uint32_t busy = orders_of(peers[0]);
    uint32_t idle = orders_of(peers[1]);

    peer_set_faults(peers[0], "lag=150,jitter=30,loss=20");
    for (int i = 0; i < 10; i++) {
        peer_order(peers[0], ORDER_HEADING, i);
        rig_run(rig, 100);
    }
    rig_upgrade(rig, 100);
    RUN_UNTIL(rig, orders_of(peers[0]) >= busy + 10)

    rig_run(rig, 3000);
    assert_int_equal(orders_of(peers[0]), busy + 10);
    assert_int_equal(orders_of(peers[1]), idle);
}
