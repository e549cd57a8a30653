/* Matches through the whole stack: scores, results, held seats, prediction and the controls. */
#include "client/match/helm.h"
#include "room/sim/vehicle.h"
#include "tests/support/peer.h"

static struct rig *playing(const char *settings, struct peer **peers, int count)
{
    struct rig *rig = rig_new(test_text("freeze_time=0 %s", settings));
    rig_gather(rig, peers, count);
    rig_start(rig, peers, count);
    return rig;
}

static struct prediction *prediction_of(const struct peer *peer)
{
    return &peer->client->play->prediction;
}

static const struct roster_entry *entry_of(const struct peer *viewer, int player)
{
    return &viewer->client->play->players[player].entry;
}

static int64_t stat(struct rig *rig, const char *name, const char *what)
{
    return rig_sql(rig, test_text("SELECT %s FROM player_stats WHERE name = '%s'", what, name));
}

TEST(a_match_ends_with_the_same_scores_on_screen_and_in_the_store_and_then_a_rematch)
{
    struct peer *peers[2];
    struct rig *rig = playing("rounds=2", peers, 2);
    for (int round = 1; round <= 2; round++) {
        peer_stir(peers[0]);
        peer_stir(peers[1]);
        rig_sink(peers[0], peers[1]);
        RUN_UNTIL(rig, peers[1]->client->progress.rounds_saved == round)
        assert_int_equal(stat(rig, "p1", "rounds"), round);
    }

    const struct score_line *winner = &entry_of(peers[1], 0)->score;
    assert_true(winner->wins == 2 && winner->frags == 2 && winner->deaths == 0 &&
                entry_of(peers[1], 1)->score.deaths == 2);
    assert_int_equal(stat(rig, "p0", "wins * 100 + frags * 10 + deaths"), 220);
    assert_int_equal(stat(rig, "p1", "wins * 100 + frags * 10 + deaths"), 2);
    assert_true(stat(rig, "p0", "rating > 4") && stat(rig, "p1", "rating < 0"));

    peer_ask(peers[1], MESSAGE_ASK_LEADERBOARD, &(struct ask_leaderboard){0});
    assert_string_equal(peers[1]->client->answers.leaderboard.rows[0].name, "p0");
    assert_int_equal(peers[1]->client->location, AT_LOBBY);
    rig_start(rig, peers, 2);
    assert_int_equal(entry_of(peers[1], 0)->score.wins, 0);
}

TEST(shots_and_hits_are_stored_per_weapon)
{
    struct peer *peers[2];
    struct rig *rig = playing("rounds=1 room_size=2", peers, 2);
    peer_true_vehicle(peers[1])->motion.at =
        point_add(peer_true_vehicle(peers[0])->motion.at, (struct point){150 * UNIT, 0});
    for (int tube = 1; tube >= 0; tube--) {
        peer_order(peers[0], ORDER_SELECT, tube);
        peer_order(peers[0], ORDER_LOAD, 0);
        rig_run(rig, 2600);
        peer_order(peers[0], ORDER_FIRE, 0);
    }
    RUN_UNTIL(rig, peers[0]->client->progress.rounds_saved == 1)
    assert_int_equal(
        rig_sql(rig, "SELECT shots * 10 + hits FROM player_weapons WHERE weapon = 'torpedo'"), 21);
}

TEST(bots_are_never_stored_and_beating_them_moves_no_rating)
{
    struct rig *rig = rig_new("quick_wait=0 time_per_round=2 rounds=1");
    struct peer *alice = rig_player(rig, "alice");
    peer_ask(alice, MESSAGE_QUICK_PLAY, NULL);
    RUN_UNTIL(rig, alice->client->progress.rounds_saved == 1)
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM players"), 1);
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM results"), 1);
    assert_int_equal(rig_sql(rig, "SELECT mu = 25 AND sigma = 25.0 / 3 FROM players"), 1);
}

TEST(one_who_leaves_keeps_their_frags_ranks_last_and_cannot_return)
{
    struct peer *peers[4];
    struct rig *rig = playing("rounds=1 time_per_round=5", peers, 4);
    rig_sink(peers[1], peers[2]);
    peer_ask(peers[1], MESSAGE_LEAVE_ROOM, NULL);
    assert_int_equal(entry_of(peers[0], 1)->presence, PRESENCE_LEFT);
    assert_int_equal(peer_join(peers[1], "room"), REFUSAL_ROOM_RUNNING);

    RUN_UNTIL(rig, peers[1]->client->progress.rounds_saved == 1)
    assert_int_equal(stat(rig, "p1", "wins * 100 + frags * 10 + deaths"), 10);
    assert_int_equal(
        rig_sql(rig,
                "SELECT group_concat(rank, '') FROM (SELECT rank FROM results ORDER BY player)"),
        1431);
}

TEST(an_ended_match_keeps_the_frags_so_far_but_gives_no_win_or_rating)
{
    struct peer *peers[3];
    struct rig *rig = playing("", peers, 3);
    rig_sink(peers[0], peers[1]);
    peer_ask(peers[0], MESSAGE_END_MATCH, NULL);
    assert_int_equal(stat(rig, "p0", "wins * 100 + frags * 10 + rounds"), 11);
    assert_int_equal(stat(rig, "p0", "rating = 0"), 1);
}

TEST(a_shutdown_saves_the_round_so_far_and_blames_nobody)
{
    struct peer *peers[3];
    struct rig *rig = playing("", peers, 3);
    rig_sink(peers[0], peers[1]);
    lifecycle_stop(rig->shard);
    RUN_UNTIL(rig, rig->shard->context.stage == SHARD_STOPPED && rig->shard->rounds.unsaved == 0)
    assert_int_equal(peers[2]->client->dial.redial.cause, REDIAL_SHUTDOWN);
    assert_int_equal(rig_sql(rig, "SELECT sum(frags) * 10 + sum(left_early) FROM results"), 10);
}

TEST(while_the_database_is_locked_play_goes_on_and_saved_waits_for_the_commit)
{
    struct peer *peers[2];
    struct rig *rig = playing("rounds=0 time_per_round=1", peers, 2);
    rig_sql(rig, "BEGIN IMMEDIATE");
    RUN_UNTIL(rig, prediction_of(peers[0])->confirmed->round == 3)
    assert_true(peers[0]->client->progress.rounds_saved == 0 && rig->shard->rounds.unsaved == 2 &&
                store_is_stalled(rig->store));

    rig_sql(rig, "COMMIT");
    RUN_UNTIL(rig, peers[0]->client->progress.rounds_saved == 2)
    assert_int_equal(stat(rig, "p0", "rounds"), 2);
}

TEST(a_seat_is_held_through_thirty_seconds_of_silence)
{
    struct peer *peers[2];
    struct rig *rig = playing("", peers, 2);
    peers[1]->cut_off = true;
    rig_run(rig, 30000);
    assert_int_equal(entry_of(peers[0], 1)->presence, PRESENCE_DROPPED);
    assert_int_equal(peer_log_in(rig_add(rig, "p1")), REFUSAL_NAME_IN_USE_CLAIMED);

    peers[1]->cut_off = false;
    rig_run(rig, 1000);
    assert_int_equal(entry_of(peers[0], 1)->presence, PRESENCE_PLAYING);
    peer_order(peers[1], ORDER_SPEED, 100);
    rig_run(rig, 200);
    assert_int_equal(peer_true_vehicle(peers[1])->motion.speed, 100);
}

TEST(a_held_seat_is_given_up_after_the_grace)
{
    struct peer *peers[3];
    struct rig *rig = playing("reconnect_grace=20", peers, 3);
    peers[1]->cut_off = true;
    rig_run(rig, 19000);
    assert_int_equal(entry_of(peers[0], 1)->presence, PRESENCE_DROPPED);
    rig_run(rig, 2000);
    assert_int_equal(entry_of(peers[0], 1)->presence, PRESENCE_LEFT);

    peers[1]->cut_off = false;
    RUN_UNTIL(rig, peers[1]->client->location == AT_SHARD_SCREEN)
    assert_contains(peers[1]->client->notice.text, "out of reach for too long");
}

TEST(after_a_crash_the_keys_holder_takes_over_its_seat_and_scores)
{
    struct peer *peers[3];
    struct rig *rig = playing("", peers, 3);
    rig_sink(peers[0], peers[1]);
    peer_log_in(peers[0]);
    rig_run(rig, 300);
    assert_int_equal(prediction_of(peers[0])->player, 0);
    assert_int_equal(entry_of(peers[0], 0)->score.frags, 1);
    assert_int_equal(peer_ask(peers[0], MESSAGE_END_MATCH, NULL), REFUSAL_NONE);
}

TEST(play_goes_on_from_a_new_address)
{
    struct peer *peers[2];
    struct rig *rig = playing("", peers, 2);
    peers[1]->address.ip[14]++;
    rig_run(rig, 1000);
    assert_between(rig->now_ms - prediction_of(peers[1])->snapshot_ms, 0, 101);
    assert_int_equal(peers[1]->client->logins, 1);
}

TEST(a_step_of_the_wall_clock_changes_nothing_in_play)
{
    struct peer *peers[2];
    struct rig *rig = playing("time_per_round=5 rounds=1", peers, 2);
    int64_t began_ms = rig->now_ms;
    rig->wall_offset_s = -86400;
    RUN_UNTIL(rig, peers[0]->client->progress.rounds_saved == 1)
    assert_between(rig->now_ms - began_ms, 7800, 8100);
}

TEST(an_order_shows_at_once_and_lands_on_the_tick_that_was_predicted)
{
    struct peer *peers[2];
    struct rig *rig = playing("", peers, 2);
    struct prediction *prediction = prediction_of(peers[0]);
    peer_set_faults(peers[0], "lag=80,jitter=10");
    rig_run(rig, 10000);
    prediction_update(prediction, rig->now_ms);
    assert_between(match_clock_lead_ms(&prediction->clock, 160), 80, 80 + 10 + 67);

    peer_order(peers[0], ORDER_THROTTLE, 1);
    prediction_update(prediction, rig->now_ms);
    assert_true(prediction_own_vehicle(prediction, NULL)->motion.speed > 0);

    rig_run(rig, 100);
    prediction_update(prediction, rig->now_ms);
    int32_t tick = prediction->after->tick;
    struct motion predicted = prediction_own_vehicle(prediction, NULL)->motion;

    /* The match may sleep through that very tick. */
    RUN_UNTIL(rig, peer_true_world(peers[0])->tick >= tick)
    for (; tick < peer_true_world(peers[0])->tick; tick++) {
        motion_advance(&predicted);
    }
    assert_true(point_distance(peer_true_vehicle(peers[0])->motion.at, predicted.at) == 0 &&
                peer_true_vehicle(peers[0])->motion.speed == predicted.speed);
}

TEST(a_quiet_match_sends_five_each_way_a_second_and_a_change_goes_at_once)
{
    struct peer *peers[2];
    struct rig *rig = playing("", peers, 2);
    rig_run(rig, 1000);
    peers[1]->datagrams_down = 0;
    peers[1]->datagrams_up = 0;
    rig_run(rig, 10000);
    assert_between(peers[1]->datagrams_down, 49, 51);
    assert_between(peers[1]->datagrams_up, 49, 51);

    RUN_UNTIL(rig, prediction_of(peers[1])->snapshot_ms == rig->now_ms)
    rig_run(rig, 34);
    peer_order(peers[0], ORDER_RUDDER, 1);
    rig_run(rig, 68);
    assert_int_equal(prediction_of(peers[1])->confirmed->vehicles[0].motion.rudder, 1);
}

TEST(a_link_that_loses_datagrams_is_sent_twice_as_many)
{
    struct peer *peers[2];
    struct rig *rig = playing("", peers, 2);
    peer_set_faults(peers[1], "loss=10");
    rig_run(rig, 10000);
    peers[1]->datagrams_down = 0;
    rig_run(rig, 10000);
    assert_between(peers[1]->datagrams_down, 80, 110);
}

TEST(an_enemys_tubes_and_the_worlds_secret_never_reach_a_client)
{
    struct peer *peers[2];
    struct rig *rig = playing("", peers, 2);
    peer_order(peers[0], ORDER_LOAD, 0);
    rig_run(rig, 300);
    assert_int_not_equal(prediction_of(peers[0])->confirmed->vehicles[0].mounts[0].weapon,
                         WEAPON_NONE);
    assert_int_equal(prediction_of(peers[1])->confirmed->vehicles[0].mounts[0].weapon, WEAPON_NONE);
    assert_int_equal(prediction_of(peers[1])->confirmed->secret_random, 0);
}

TEST(the_picture_holds_after_half_a_second_of_silence)
{
    struct peer *peers[2];
    struct rig *rig = playing("", peers, 2);
    struct prediction *prediction = prediction_of(peers[0]);
    peers[0]->cut_off = true;
    rig_run(rig, 2000);
    prediction_update(prediction, rig->now_ms);
    assert_between(prediction->after->tick - prediction->confirmed->tick, 15, 17);
}

/* Presses a key as a terminal without releases does, and returns how far the hull had turned when
 * the last repeat came. */
static int32_t hold(struct peer *peer, struct helm *helm, enum action action, int repeats,
                    int gap_ms)
{
    int32_t heading = 0;
    for (int i = 0; i <= repeats; i++) {
        helm_stroke(helm, prediction_of(peer), action, STROKE_TAP, peer->rig->now_ms);
        heading = peer_true_vehicle(peer)->motion.heading;
        for (int ms = 0; ms < (i == 0 ? 300 : gap_ms); ms++) {
            rig_run(peer->rig, 1);
            helm_update(helm, prediction_of(peer), peer->rig->now_ms);
        }
    }
    for (int ms = 0; ms < 1000; ms += 10) {
        rig_run(peer->rig, 10);
        helm_update(helm, prediction_of(peer), peer->rig->now_ms);
    }
    return heading;
}

TEST(a_tap_turns_one_step_and_key_repeat_turns_at_full_rate_with_little_overshoot)
{
    static const int gaps_ms[] = {15, 33, 40, 85};
    struct peer *peer;
    struct helm helm = {0};
    playing("", &peer, 1);
    hold(peer, &helm, ACTION_RIGHT, 0, 0);
    assert_int_equal(peer_true_vehicle(peer)->motion.heading, 15 * DEGREE / 2);

    for (int i = 0; i < COUNT_OF(gaps_ms); i++) {
        int32_t from = peer_true_vehicle(peer)->motion.heading;
        int32_t released = hold(peer, &helm, ACTION_RIGHT, 1000 / gaps_ms[i], gaps_ms[i]);
        assert_between(angle_between(from, released) / (double)DEGREE, 80, 100);
        assert_between(angle_between(released, peer_true_vehicle(peer)->motion.heading) /
                           (double)DEGREE,
                       0, 9 + gaps_ms[i] * 0.09);
    }
}

TEST(taps_change_speed_by_quarters_and_pass_through_a_dead_stop)
{
    struct peer *peer;
    struct helm helm = {0};
    playing("", &peer, 1);
    hold(peer, &helm, ACTION_FASTER, 0, 0);
    assert_int_equal(peer_true_vehicle(peer)->motion.speed, 30 * UNIT_PER_S);
    peer_order(peer, ORDER_SPEED, 7);
    hold(peer, &helm, ACTION_SLOWER, 0, 0);
    assert_int_equal(peer_true_vehicle(peer)->motion.speed, 0);
}

TEST(a_held_fire_key_fires_once_and_a_held_turn_ends_on_release)
{
    struct peer *peer;
    struct helm helm = {0};
    struct rig *rig = playing("", &peer, 1);
    peer_order(peer, ORDER_LOAD, 2);
    hold(peer, &helm, ACTION_FIRE, 60, 33);
    assert_int_equal(peer_true_world(peer)->shot_count, 0);
    hold(peer, &helm, ACTION_FIRE, 5, 33);
    assert_int_equal(peer_true_world(peer)->shot_count, 1);

    helm_stroke(&helm, prediction_of(peer), ACTION_RIGHT, STROKE_DOWN, rig->now_ms);
    rig_run(rig, 1000);
    helm_stroke(&helm, prediction_of(peer), ACTION_RIGHT, STROKE_UP, rig->now_ms);
    rig_run(rig, 1000);
    assert_int_equal(peer_true_vehicle(peer)->motion.heading, 90 * DEGREE);
}

TEST(an_owner_gains_no_rating_by_removing_a_rival)
{
    struct peer *peers[2];
    struct rig *rig = playing("rounds=1", peers, 2);
    peer_ask(peers[0], MESSAGE_REMOVE_MEMBER,
             &(struct remove_member){peers[1]->client->welcome.player_id});
    RUN_UNTIL(rig, peers[0]->client->progress.rounds_saved == 1)
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM players WHERE rating = 0"), 2);
}

TEST(a_sunk_owner_cannot_take_the_win_away_by_ending_the_match)
{
    struct peer *peers[2];
    struct rig *rig = playing("", peers, 2);
    rig_sink(peers[1], peers[0]);
    peer_ask(peers[0], MESSAGE_END_MATCH, NULL);
    assert_int_equal(stat(rig, "p1", "wins = 1 AND rating > 0"), 1);
}

TEST(an_unfinished_round_ranks_only_those_who_walked_out)
{
    struct peer *peers[4];
    struct rig *rig = playing("", peers, 4);
    rig_sink(peers[0], peers[1]);
    peer_quit(peers[3]);
    peer_ask(peers[0], MESSAGE_END_MATCH, NULL);
    assert_int_equal(
        rig_sql(rig,
                "SELECT group_concat(rank, '') FROM (SELECT rank FROM results ORDER BY player)"),
        1114);
}
