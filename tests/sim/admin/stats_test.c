/* What a running shard stores of visits and rounds. */
#include "base/clock.h"
#include "tests/support/admin.h"
#include "tests/support/records.h"
#include "tests/support/war.h"

static const char *rows(struct rig *rig, const char *query)
{
    rig_run(rig, REQUEST_SETTLES_MS);
    return test_rows(&rig->reader, query);
}

/* Sets the wall clock to the start of the next hour. */
static void turn_hour(struct rig *rig)
{
    rig->wall_offset_s += S_PER_HOUR - context_wall_s(&rig->shard->context) % S_PER_HOUR;
    rig_run(rig, MS_PER_S);
}

static struct peer *come(struct rig *rig, const char *name, enum client_kind kind, bool is_vouched)
{
    struct peer *peer = rig_add(rig, name);
    peer->config.kind = kind;
    if (is_vouched) {
        memcpy(rig->shard->logins.gateway_key, peer->config.key.public, KEY_SIZE);
        peer->config.voucher = (struct voucher){.given = true, .ip = {1}};
    }
    assert_int_equal(peer_log_in(peer), REFUSAL_NONE);
    return peer;
}

TEST(a_visit_has_its_way_in_and_only_a_gateway_is_believed_about_the_web)
{
    struct rig *rig = rig_new("");
    come(rig, "a", CLIENT_KIND_UNSAID, false);
    come(rig, "b", CLIENT_KIND_TERMINAL, false);
    come(rig, "c", CLIENT_KIND_WINDOW, false);
    come(rig, "d", CLIENT_KIND_PROGRAM, false);
    come(rig, "e", CLIENT_KIND_WEB, false);
    come(rig, "f", CLIENT_KIND_PROGRAM + 1, false);
    come(rig, "g", CLIENT_KIND_WEB, true);
    come(rig, "h", CLIENT_KIND_UNSAID, true);
    assert_string_equal(rows(rig, "SELECT way FROM player_visits ORDER BY name"),
                        "native\nterminal\nwindow\nprogram\nnative\nnative\nweb\nssh\n");
}

TEST(a_visit_outlasts_an_upgrade_and_a_redial_but_not_a_change_of_client)
{
    struct rig *rig = rig_new("");
    struct peer *peer = come(rig, "alice", CLIENT_KIND_TERMINAL, false);
    rig_run(rig, 3 * MS_PER_S);
    rig_upgrade(rig, 0);
    assert_int_equal(peer_log_in(peer), REFUSAL_NONE);
    rig_run(rig, 3 * MS_PER_S);
    assert_string_equal(rows(rig, "SELECT way, seconds FROM player_visits"), "terminal|\n");

    peer->config.kind = CLIENT_KIND_WINDOW;
    assert_int_equal(peer_log_in(peer), REFUSAL_NONE);
    peer_quit(peer);
    assert_string_equal(rows(rig, "SELECT way, seconds / 5 FROM player_visits ORDER BY way"),
                        "terminal|1\nwindow|0\n");
}

TEST(a_visit_ends_when_its_player_was_last_heard_and_has_no_length_after_a_crash)
{
    struct rig *rig = rig_new("");
    struct peer *silent = rig_player(rig, "alice");
    struct peer *stayer = rig_player(rig, "bob");
    silent->cut_off = true;
    RUN_UNTIL(rig, peer_player(silent) == NULL)
    rig_run(rig, REQUEST_SETTLES_MS);
    stayer->cut_off = true;
    rig_crash(rig);
    assert_string_equal(rows(rig, "SELECT name, seconds < 2 FROM player_visits ORDER BY name"),
                        "alice|1\nbob|\n");
}

TEST(a_visit_counts_in_each_hour_while_it_goes_on_and_an_empty_shard_writes_nothing)
{
    struct rig *rig = rig_new("");
    turn_hour(rig);
    struct peer *peers[] = {rig_player(rig, "alice"), rig_player(rig, "bob"),
                            rig_player(rig, "eve")};
    peer_quit(peers[2]);
    rig_run(rig, MS_PER_S);
    turn_hour(rig);
    assert_string_equal(
        rows(rig, "SELECT players, peak, newcomers FROM activity WHERE length = 3600"),
        "3|3|3\n2|2|0\n");

    peer_quit(peers[0]);
    peer_quit(peers[1]);
    rig_run(rig, MS_PER_S);
    int64_t version = sql_integer(&rig->reader, "PRAGMA data_version", NULL);
    turn_hour(rig);
    assert_int_equal(sql_integer(&rig->reader, "PRAGMA data_version", NULL), version);
}

TEST(erasing_a_player_takes_their_visits_and_leaves_the_counts)
{
    struct rig *rig = rig_new("");
    rig_player(rig, "alice");
    assert_done(rig, "forget alice");
    assert_string_equal(rows(rig, "SELECT * FROM visits"), "");
    assert_string_equal(rows(rig, "SELECT players FROM activity"), "1\n1\n");
}

TEST(a_battle_is_stored_with_its_map_vehicles_and_seats_and_counts_for_its_season)
{
    struct rig *rig = rig_new("");
    struct peer *peers[] = {rig_player(rig, "alice"), rig_player(rig, "bob")};
    peer_go_to_war(peers[0], "long-acre", GRANITE);
    peer_go_to_war(peers[1], "long-acre", ZEPHYR);
    peers_fight(peers, 2, GRANITE);

    assert_string_equal(rows(rig, "SELECT name, playlist, side, faction, seat, won,"
                                  " vehicle LIKE faction || '%', map NOT IN ('sea', 'unknown')"
                                  " FROM round_results ORDER BY name"),
                        "alice|war|0|granite|driver|1|1|1\nbob|war|1|zephyr|driver|0|1|1\n");
    assert_string_equal(test_column(rig_read(rig, "top season"), "name"), "alice bob");
    assert_string_equal(test_column(rig_read(rig, "top war"), "wins"), "1 0");
    assert_string_equal(test_column(rig_read(rig, "balance"), "win_share"), "1 0 1 1 0");
    assert_int_equal(json_array_size(rig_read(rig, "ratings bob")), 1);
}

TEST(one_who_walks_out_of_quick_play_is_stored_with_the_seat_that_they_left)
{
    struct rig *rig = rig_new("");
    struct peer *peer = rig_player(rig, "alice");
    peer_play(peer, PLAYLIST_BRAWL);
    RUN_UNTIL(rig, peer_true_world(peer)->phase == PHASE_PLAY)
    peer_stir(peer);
    rig_run(rig, MS_PER_S);
    peer_quit(peer);
    RUN_UNTIL(rig, rig_sql(rig, "SELECT count(*) FROM results") > 0)
    assert_string_equal(
        rows(rig, "SELECT map, playlist, faction, seat != 'unknown' FROM round_results"),
        "sea|brawl|none|1\n");
}
