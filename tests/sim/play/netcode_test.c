/* Late orders, corrections, broken links, and a shard of another version. */
#include <math.h>

#include "client/match/helm.h"
#include "client/scene/scene.h"
#include "client/session/messages.h"
#include "shardd/sessions/session_send.h"
#include "tests/support/peer.h"

enum {
    FRAME_MS = 16,
    TOP_SPEED = 120
};

static struct scene scene;

static struct rig *at_sea(const char *settings, struct peer **peers)
{
    struct rig *rig = rig_new(test_text("freeze_time=0 %s", settings));
    rig_gather(rig, peers, 2);
    struct room_settings rules = peers[0]->client->room.settings;
    rules.islands = COVER_NONE;
    peer_ask(peers[0], MESSAGE_CHANGE_SETTINGS, &(struct change_settings){rules});
    scene = (struct scene){0};
    return rig;
}

static struct prediction *prediction_of(const struct peer *peer)
{
    return &peer->client->play->prediction;
}

/* Returns by how many ticks the shard moved an order whose first sending took this much longer. */
static int ticks_moved(const char *settings, const char *faults, int delay_ms)
{
    struct peer *peers[2];
    struct rig *rig = at_sea(settings, peers);
    peer_set_faults(peers[0], faults);
    rig_start(rig, peers, 2);
    rig_run(rig, 10000);

    struct link_faults usual = peers[0]->up.faults;
    peers[0]->up.faults.lag += delay_ms;
    peer_order(peers[0], ORDER_LOAD, 0);
    int32_t tick = prediction_of(peers[0])->pending[0].tick;
    rig_run(rig, delay_ms);
    peers[0]->up.faults = usual;

    const struct mount *mount = NULL;
    RUN_UNTIL(rig, (mount = &peer_true_vehicle(peers[0])->mounts[0])->weapon != WEAPON_NONE)
    return mount->ready_tick - test_catalog()->rules.weapons[mount->weapon].load_time - tick;
}

TEST(a_late_order_acts_on_its_own_tick)
{
    assert_int_equal(ticks_moved("", "lag=80", 150), 0);
}

TEST(the_rewind_is_bounded_by_the_setting)
{
    assert_between(ticks_moved("max_rewind_ms=0", "lag=80", 150), 3, 5);
}

TEST(a_good_link_cannot_backdate_its_orders)
{
    assert_between(ticks_moved("max_rewind_ms=1000", "lag=0", 300), 6, 9);
}

static void smooth(struct peer *peer)
{
    scene_take_correction(&scene, prediction_of(peer));
}

/* The farthest that a vehicle moves from one frame to the next. */
static double longest_stride(struct peer *viewer, int vehicle, int ms)
{
    double longest = 0;
    viewer->on_snapshot = smooth;
    scene_update(&scene, viewer->client->play, viewer->rig->now_ms);

    for (; ms > 0; ms -= FRAME_MS) {
        struct spot from = scene.vehicles[vehicle].at;
        rig_run(viewer->rig, FRAME_MS);
        scene_update(&scene, viewer->client->play, viewer->rig->now_ms);
        longest = fmax(longest, hypotf(scene.vehicles[vehicle].at.x - from.x,
                                       scene.vehicles[vehicle].at.y - from.y));
    }
    return longest;
}

TEST(a_correction_is_spread_over_several_frames)
{
    struct peer *peers[2];
    struct rig *rig = at_sea("", peers);
    rig_start(rig, peers, 2);
    longest_stride(peers[0], 1, 500);

    peer_true_vehicle(peers[1])->motion.at.x += 40 * UNIT;
    assert_between(longest_stride(peers[0], 1, 800), 4, 10);
    assert_between(scene.vehicles[1].at.x - spot_of(peer_true_vehicle(peers[1])->motion.at).x, -0.1,
                   0.1);
}

/* Its simulation has a current that ours knows nothing of. */
static void drift(struct rig *rig, struct rig_match *slot)
{
    match_world(slot->match)->vehicles[0].motion.at.y += UNIT;
    slot->waker.wake(&slot->waker);
}

static struct rig *on_a_later_shard(struct peer **peers)
{
    struct rig *rig = at_sea("", peers);
    struct client *client = peers[0]->client;
    peer_ask(peers[1], MESSAGE_SET_READY, &(struct set_ready){true});
    peer_set_faults(peers[0], "lag=60,jitter=10,loss=2");
    client_request(client, MESSAGE_START_MATCH, &(struct start_match){false});
    RUN_UNTIL(rig, client->location == AT_MATCH)

    struct match_begin begin = {prediction_of(peers[0])->epoch, 0, client->room.settings.size,
                                client->room.settings, SIM_VERSION + 1};
    client_take_message(client, &(struct message){MESSAGE_MATCH_BEGIN, .match_begin = begin},
                        rig->now_ms);
    rig_run(rig, 3000);
    return rig;
}

TEST(against_another_simulation_the_picture_is_the_smooth_recent_past)
{
    struct peer *peers[2];
    struct rig *rig = on_a_later_shard(peers);
    assert_contains(peers[0]->client->notice.text, "another version");
    rig->on_match = drift;
    longest_stride(peers[0], 0, 1000);

    /* The current makes half a unit a frame, and a snapshot shown as it is would jump by three. */
    assert_between(longest_stride(peers[0], 0, 3000), 0.48, 1.5);

    const struct world *truth = peer_true_world(peers[0]);
    int32_t behind = truth->tick - scene.world->tick;
    assert_between(behind, 3, 8);

    /* A tick's drift comes after its snapshot. */
    int32_t drifted = truth->vehicles[0].motion.at.y - scene.world->vehicles[0].motion.at.y;
    assert_between(drifted - (behind + 1) * UNIT, -1, 1);
}

TEST(against_another_simulation_quick_taps_still_add_up)
{
    struct peer *peers[2];
    struct helm helm = {0};
    struct rig *rig = on_a_later_shard(peers);
    for (int i = 0; i < 3; i++) {
        helm_stroke(&helm, prediction_of(peers[0]), ACTION_FASTER, STROKE_TAP, rig->now_ms);
        rig_run(rig, 110);
    }

    rig_run(rig, 500);
    assert_int_equal(peer_true_vehicle(peers[0])->motion.speed_goal,
                     TOP_SPEED * 3 / 4 * UNIT_PER_S);
}

TEST(a_link_that_is_down_toward_the_shard_only_is_dialled_again_in_time)
{
    struct peer *peers[2];
    struct rig *rig = at_sea("", peers);
    rig_start(rig, peers, 2);
    peers[1]->up.faults.loss = 10000;
    rig_run(rig, SHARD_SILENCE_LIMIT_MS + 500);

    peer_set_faults(peers[1], "lag=0");
    rig_run(rig, 500);
    assert_int_equal(peers[1]->client->logins, 2);
    assert_between(rig->now_ms - prediction_of(peers[1])->snapshot_ms, 0, 201);
}

static int datagrams_in_two_seconds(struct peer *viewer, struct peer *busy)
{
    int before = viewer->datagrams_down;
    for (int i = 0; i < 40; i++, rig_run(viewer->rig, 50)) {
        peer_order(busy, ORDER_RUDDER, i % 3 - 1);
    }
    return viewer->datagrams_down - before;
}

TEST(a_client_that_falls_silent_is_sent_less_until_it_speaks_again)
{
    struct peer *peers[2];
    struct rig *rig = at_sea("", peers);
    rig_start(rig, peers, 2);
    assert_between(datagrams_in_two_seconds(peers[0], peers[1]), 20, 31);

    peers[0]->up.faults.loss = 10000;
    rig_run(rig, 1000);
    assert_between(datagrams_in_two_seconds(peers[0], peers[1]), 5, 8);

    peers[0]->up.faults.loss = 0;
    rig_run(rig, 300);
    assert_between(datagrams_in_two_seconds(peers[0], peers[1]), 20, 61);
}

TEST(a_client_whose_backlog_overflows_is_told_and_keeps_its_seat)
{
    struct peer *peers[2];
    struct rig *rig = at_sea("", peers);
    rig_start(rig, peers, 2);

    static const struct encoded_message unknown = {MAX_MESSAGE, {UINT8_MAX}};
    for (int bytes = 0; bytes <= CHANNEL_BACKLOG; bytes += MAX_MESSAGE) {
        session_write(peer_player(peers[1])->session, &unknown);
    }

    rig_run(rig, 500);
    assert_int_equal(peers[1]->client->notice.refusal, REFUSAL_BACKLOG);
    assert_true(peers[1]->client->logins == 2 && peers[1]->client->location == AT_MATCH);
}

TEST(a_flood_of_orders_and_datagrams_costs_the_rest_of_the_room_nothing)
{
    struct peer *peers[2];
    struct rig *rig = at_sea("", peers);
    rig_start(rig, peers, 2);

    static const uint8_t junk[MAX_PAYLOAD];
    for (int ms = 0; ms < 3000; ms++) {
        prediction_order(prediction_of(peers[1]), ORDER_RUDDER, ms % 3 - 1, rig->now_ms);
        for (int i = 0; i < 10 && ms % 100 > 50; i++) {
            connection_send(&peers[1]->client->connection, rig->now_ms, junk, sizeof junk,
                            &peers[1]->up.sink);
        }
        if (ms % 100 == 60) {
            peer_order(peers[0], ORDER_SPEED, 0);
        }
        rig_run(rig, 1);
    }

    rig_run(rig, 200);
    assert_int_equal(prediction_of(peers[0])->receipt.orders_taken, 1 + 30); /* with rig_start's */
    assert_int_equal(prediction_of(peers[0])->receipt.orders_moved, 0);
}

TEST(a_quiet_match_sleeps_between_snapshots_and_wakes_for_an_order)
{
    struct peer *peers[2];
    struct rig *rig = at_sea("", peers);
    rig_start(rig, peers, 2);
    rig_run(rig, 1000);

    const struct rig_match *slot = &rig->matches[0];
    int64_t wakes = slot->wakes;
    rig_run(rig, 3000);
    assert_between(slot->wakes - wakes, 29, 31);

    /* Whichever part of a sleep it falls in, the other player hears of it on its own tick, unless
     * they were sent a snapshot on the tick before. */
    for (int speed = 1; speed <= 9; speed++) {
        peer_order(peers[0], ORDER_SPEED, speed);
        const struct prediction *own = prediction_of(peers[0]);
        int32_t tick = own->pending[own->pending_count - 1].tick;
        const struct prediction *other = prediction_of(peers[1]);
        int32_t last_tick = 0;
        while (other->confirmed->vehicles[0].motion.speed_goal != speed) {
            last_tick = other->confirmed->tick;
            RUN_UNTIL(rig, other->confirmed->tick > last_tick)
        }
        assert_between(other->confirmed->tick - tick, 0, last_tick == tick - 1 ? 2 : 0);
        rig_run(rig, 200 + 11 * speed);
    }
}
