/* Whom a shard admits when it has too much to do. The rig says how busy and how late it is. */
#include "base/clock.h"
#include "shardd/admin/metrics.h"
#include "tests/sim/cluster_storm/community.h"
#include "tests/support/admin.h"

#define LONG_MATCHES "max_per_address=0 idle_seconds=0 time_per_round=600 record_replays=false"

static enum load_level level_of(const struct rig *rig)
{
    return rig->shard->context.load.level;
}

/* Each gets a room of their own, with a bot, and asks to start it. */
static void open_matches(struct rig *rig, struct peer **owners, int count)
{
    for (int i = 0; i < count; i++) {
        owners[i] = rig_add(rig, test_text("p%d", rig->peer_count));
        peer_connect(owners[i]);
    }
    for (int i = 0; i < count; i++) {
        struct client *client = owners[i]->client;
        RUN_UNTIL(rig, client->stage == CLIENT_ONLINE)
        client_open_room(client, owners[i]->config.name, false);
        client_request(client, MESSAGE_ADD_BOT, &(struct add_bot){0, 1});
        client_request(client, MESSAGE_START_MATCH, &(struct start_match){true});
    }
    rig_run(rig, REQUEST_SETTLES_MS);
}

static struct peer **fill(struct rig *rig, int count)
{
    struct peer **owners = test_alloc((size_t)count * sizeof(struct peer *));
    open_matches(rig, owners, count);
    RUN_UNTIL(rig, rig->shard->rooms.match_count == count)
    return owners;
}

static void make_tick_late(struct rig *rig, struct rig_match *slot)
{
    duration_histogram_add(&match_meters(slot->match)->tick_lateness, 50 * NS_PER_MS);
}

static enum refusal ask_to_start(struct peer *owner)
{
    return peer_ask(owner, MESSAGE_START_MATCH, &(struct start_match){true});
}

static const char *health_of(const struct rig *rig)
{
    struct error verdict = {"ok"};
    metrics_check_health(rig->shard, &verdict);
    return test_text("%s", verdict.text);
}

TEST(a_shard_with_few_matches_is_never_overloaded)
{
    struct rig *rig = rig_new(LONG_MATCHES);
    rig->busy_percent = 100;
    rig->on_match = make_tick_late;
    fill(rig, 8);
    rig_run(rig, 10000);
    assert_int_equal(rig->shard->context.load.level_changes, 0);
    assert_contains(rig_command(rig, "status"), "\"overloaded\": false");
}

TEST(starts_wait_their_turn_in_a_rush_and_one_stall_refuses_nobody)
{
    struct rig *rig = rig_new(LONG_MATCHES);
    struct peer *owners[RIG_MAX_MATCHES];
    rig->busy_percent = 50;
    open_matches(rig, owners, RIG_MAX_MATCHES);
    assert_in_range(rig->shard->rooms.match_count, LOAD_FEW_MATCHES, RIG_MAX_MATCHES - 1);

    rig->now_ms += 4000;
    rig->on_match = make_tick_late;
    rig_run(rig, LOAD_READING_MS);
    rig->on_match = NULL;
    RUN_UNTIL(rig, rig->shard->rooms.match_count == RIG_MAX_MATCHES)
    assert_int_equal(rig->shard->context.load.level_changes, 0);
    assert_int_equal(rig->shard->context.counters.refusals[REFUSAL_BUSY_FOR_MATCHES], 0);
}

TEST(a_room_that_has_waited_half_a_minute_for_its_turn_is_told_why)
{
    struct rig *rig = rig_new(LONG_MATCHES);
    struct peer *owner;
    fill(rig, LOAD_FEW_MATCHES);
    rig->on_match = make_tick_late;
    rig_run(rig, 2 * LOAD_READING_MS);
    open_matches(rig, &owner, 1);
    assert_int_equal(owner->client->notice.refusal, REFUSAL_NONE);

    peer_player(owner)->room->lobby.starts_ms -= 30 * MS_PER_S;
    rig_run(rig, REQUEST_SETTLES_MS);
    assert_int_equal(owner->client->notice.refusal, REFUSAL_BUSY_FOR_MATCHES);
    assert_int_equal(level_of(rig), LOAD_NORMAL);
}

TEST(a_busy_shard_refuses_new_matches_but_keeps_a_place_for_a_rematch)
{
    struct rig *rig = rig_new(LONG_MATCHES);
    struct peer **owners = fill(rig, LOAD_FEW_MATCHES + 2);
    rig->busy_percent = 80;
    RUN_UNTIL(rig, level_of(rig) == LOAD_HOLDS_MATCHES)
    assert_contains(rig_command(rig, "status"), "\"overloaded\": true");
    assert_contains(health_of(rig), "overloaded");

    struct peer *newcomer;
    open_matches(rig, &newcomer, 1);
    assert_int_equal(newcomer->client->notice.refusal, REFUSAL_BUSY_FOR_MATCHES);
    assert_int_equal(peer_ask(rig_player(rig, "quick"), MESSAGE_QUICK_PLAY, NULL),
                     REFUSAL_BUSY_FOR_MATCHES);

    rig->busy_percent = 65;
    peer_ask(owners[0], MESSAGE_END_MATCH, NULL);
    rig_run(rig, 3 * LOAD_READING_MS);
    assert_int_equal(ask_to_start(newcomer), REFUSAL_BUSY_FOR_MATCHES);
    assert_int_equal(ask_to_start(owners[0]), REFUSAL_NONE);
    assert_int_equal(owners[0]->client->location, AT_MATCH);

    /* The place of a room that has gone is free for anyone. */
    peer_quit(owners[1]);
    rig_run(rig, 2 * LOAD_READING_MS);
    assert_int_equal(ask_to_start(newcomer), REFUSAL_NONE);
    assert_int_equal(newcomer->client->location, AT_MATCH);
    assert_int_equal(level_of(rig), LOAD_HOLDS_MATCHES);

    rig->busy_percent = 40;
    RUN_UNTIL(rig, level_of(rig) == LOAD_NORMAL)
    assert_string_equal(health_of(rig), "ok");
    assert_int_equal(rig->shard->context.load.level_changes, 2);
}

TEST(a_shard_that_stays_late_admits_only_held_seats_and_moderators)
{
    struct rig *rig = rig_new(LONG_MATCHES);
    struct peer *known = rig_player(rig, "known");
    struct peer *junior = rig_player(rig, "junior");
    assert_done(rig, "admin junior junior");
    peer_quit(known);
    peer_quit(junior);

    struct peer **owners = fill(rig, LOAD_FEW_MATCHES);
    owners[0]->cut_off = true;
    rig->on_match = make_tick_late;
    RUN_UNTIL(rig, level_of(rig) == LOAD_HOLDS_LOGINS && peer_player(owners[0])->session == NULL)

    assert_int_equal(peer_log_in(known), REFUSAL_BUSY_FOR_LOGINS);
    assert_contains(known->client->farewell_text, "too busy");
    assert_int_equal(peer_log_in(rig_add(rig, "stranger")), REFUSAL_BUSY_FOR_LOGINS);
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM players WHERE name = 'stranger'"), 0);
    assert_int_equal(peer_log_in(rig_add(rig, "junior")), REFUSAL_NAME_CLAIMED);
    assert_int_equal(peer_log_in(junior), REFUSAL_NONE);

    owners[0]->cut_off = false;
    assert_int_equal(peer_log_in(owners[0]), REFUSAL_NONE);
    RUN_UNTIL(rig, owners[0]->client->location == AT_MATCH)

    peer_quit(owners[1]);
    assert_int_equal(peer_log_in(known), REFUSAL_NONE);
}

#define AWAIT(community, condition)                      \
    for (int waited_ms = 0; !(condition); waited_ms++) { \
        if (waited_ms == RIG_PATIENCE_MS) {              \
            fail_msg("never happened: %s", #condition);  \
        }                                                \
        community_run(community, 1);                     \
    }

static struct peer *log_in_at(struct community *community, struct rig *rig, const char *name)
{
    struct peer *peer = rig_add(rig, name);
    peer->config.addresses.addresses[0] = rig->address;
    peer_connect(peer);
    AWAIT(community, peer->client->stage >= CLIENT_ONLINE)
    return peer;
}

static bool is_at(const struct rig *rig, const char *folded, enum location location)
{
    const struct player *player = players_find(&rig->shard->players, folded);
    return player != NULL && player->session != NULL && player->location == location;
}

static bool is_elsewhere(const struct community *community, const char *folded,
                         enum location location)
{
    bool found = false;
    for (int i = 1; i < community->node_count; i++) {
        found = found || is_at(community->nodes[i].rig, folded, location);
    }
    return found;
}

TEST(an_overloaded_shard_tells_its_cluster_and_sends_people_to_one_that_has_room)
{
    struct community *community = community_open(1);
    struct rig *rig = community->nodes[0].rig;
    rig_set(rig, "time_per_round=600");
    community_run(community, 2000);
    for (int i = 0; i < LOAD_FEW_MATCHES; i++) {
        struct client *client = log_in_at(community, rig, test_text("p%d", i))->client;
        client_open_room(client, test_text("room%d", i), false);
        client_request(client, MESSAGE_ADD_BOT, &(struct add_bot){0, 1});
        client_request(client, MESSAGE_START_MATCH, &(struct start_match){true});
    }

    rig->on_match = make_tick_late;
    AWAIT(community, level_of(rig) == LOAD_HOLDS_MATCHES)
    client_open_room(log_in_at(community, rig, "founder")->client, "new", false);
    client_play(log_in_at(community, rig, "quick")->client, PLAYLIST_HUNT, rig->now_ms);
    AWAIT(community, is_elsewhere(community, "founder", LOCATION_ROOM) &&
                         is_elsewhere(community, "quick", LOCATION_ROOM))

    const struct cluster *other = community->nodes[1].rig->shard->cluster;
    AWAIT(community, !cluster_find_shard(other, "s0")->summary.admits_players)
    assert_true(cluster_find_shard(other, "s0")->summary.is_overloaded);
    log_in_at(community, rig, "newcomer");
    AWAIT(community, is_elsewhere(community, "newcomer", LOCATION_SHARD_SCREEN))
}
