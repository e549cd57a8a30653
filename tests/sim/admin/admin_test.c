/* Admin commands against a whole shard: moderation, stopping, reloading and privacy. */
#include "base/file.h"
#include "room/match/match_state.h"
#include "shardd/records/player_export.h"
#include "shardd/store/schema.h"
#include "tests/support/admin.h"
#include "tests/support/peer.h"
#include "tests/support/war.h"

static const char *last_chat(const struct peer *peer)
{
    const struct chat *chat = &peer->client->chat;
    return chat->count > 0 ? chat->lines[chat->count - 1]->text : "";
}

static struct peer *at_address(struct rig *rig, const char *name, uint8_t third, uint8_t fourth)
{
    struct peer *peer = rig_add(rig, name);
    peer->address.ip[14] = third;
    peer->address.ip[15] = fourth;
    return peer;
}

TEST(a_ban_on_a_name_gives_its_reason_and_lapses)
{
    struct rig *rig = rig_new("");
    struct peer *alice = rig_player(rig, "alice");
    assert_contains(rig_command(rig, "ban ALICE 2h rude '%s' words"), "\"players_online\": 1");
    assert_int_equal(alice->client->farewell, REFUSAL_BANNED);
    assert_int_equal(peer_log_in(alice), REFUSAL_BANNED);
    assert_contains(alice->client->farewell_text, "It ends at 2027-01-15 10:");
    assert_contains(alice->client->farewell_text, "Reason: rude %s words");

    rig->wall_offset_s += 7200;
    assert_int_equal(peer_log_in(alice), REFUSAL_NONE);
    assert_string_equal(rig_command(rig, "bans"), "{\"value\": []}");
}

TEST(a_ban_on_a_key_follows_it_to_another_name_until_it_is_lifted)
{
    struct rig *rig = rig_new("");
    struct peer *alice = rig_player(rig, "alice");
    assert_done(rig, "ban key:alice");
    TEXT_COPY(alice->config.name, "bob");
    assert_int_equal(peer_log_in(alice), REFUSAL_BANNED);
    rig_player(rig, "carol");

    char key[KEY_TEXT_SIZE];
    key_format(alice->config.key.public, key);
    assert_done(rig, test_text("unban key:%s", key));
    assert_int_equal(peer_log_in(alice), REFUSAL_NONE);
    assert_contains(rig_command(rig, "unban bob"), "there is no ban");
}

TEST(a_ban_on_a_range_covers_just_that_range_and_outlasts_a_restart)
{
    struct rig *rig = rig_open("", 1, test_path("shard.db"));
    assert_done(rig, "ban 192.0.4.77/23 forever");
    rig_close(rig);

    rig = rig_new("");
    assert_int_equal(peer_log_in(at_address(rig, "a", 4, 0)), REFUSAL_BANNED);
    assert_int_equal(peer_log_in(at_address(rig, "b", 5, 255)), REFUSAL_BANNED);
    assert_int_equal(peer_log_in(at_address(rig, "c", 6, 0)), REFUSAL_NONE);
    assert_int_equal(peer_log_in(at_address(rig, "d", 3, 255)), REFUSAL_NONE);
    assert_contains(rig_command(rig, "bans"), "address:192.0.4.0/23");
}

TEST(a_mistyped_duration_bans_nobody)
{
    struct rig *rig = rig_new("");
    assert_contains(rig_command(rig, "ban alice 7days"), "expected a duration");
    assert_contains(rig_command(rig, "ban alice 2 days"), "expected a duration");
    assert_contains(rig_command(rig, "ban alice -1h"), "expected a duration");
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM sanctions"), 0);
}

TEST(a_muted_player_stays_and_is_not_heard)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    assert_done(rig, "mute p1 10m spam");
    assert_int_equal(peer_say(peers[1], "one"), REFUSAL_MUTED);
    assert_string_equal(last_chat(peers[0]), "");

    assert_done(rig, "unmute p1");
    assert_int_equal(peer_say(peers[1], "two"), REFUSAL_NONE);
    assert_string_equal(last_chat(peers[0]), "two");
}

TEST(only_a_promoted_player_moderates_from_chat_and_only_moderates)
{
    struct rig *rig = rig_new("");
    struct peer *peers[3];
    rig_gather(rig, peers, 3);
    assert_int_equal(peer_say(peers[1], "/kick p2"), REFUSAL_NOT_ADMIN);
    assert_int_equal(peer_say(peers[1], "//shrug"), REFUSAL_NONE);

    assert_done(rig, "admin p1");
    assert_int_equal(peer_log_in(peers[1]), REFUSAL_NONE);
    peer_say(peers[1], "/exit");
    assert_contains(last_chat(peers[1]), "can't be run from chat");
    peer_say(peers[1], "/kick p2 calm down");
    assert_contains(peers[2]->client->farewell_text, "Reason: calm down");
    assert_string_equal(last_chat(peers[0]), "/shrug");

    assert_done(rig, "admin p1 off");
    assert_int_equal(peer_say(peers[1], "/ban p0"), REFUSAL_NOT_ADMIN);
}

TEST(rights_go_with_the_keys)
{
    struct rig *rig = rig_new("");
    struct peer *alice = rig_player(rig, "alice");
    assert_done(rig, "admin alice");
    assert_done(rig, "reset_keys alice");
    assert_int_equal(alice->client->farewell, REFUSAL_KEYS_RESET);
    assert_contains(rig_command(rig, "admin alice"), "no key has claimed");

    struct peer *successor = rig_player(rig, "alice");
    assert_int_equal(peer_say(successor, "/players"), REFUSAL_NOT_ADMIN);
    peer_quit(successor);
    assert_int_equal(peer_log_in(alice), REFUSAL_NAME_CLAIMED);
}

TEST(an_admin_speaks_to_everyone_ends_a_match_and_closes_a_room)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2];
    struct peer *idler = rig_player(rig, "idler");
    rig_gather(rig, peers, 2);
    rig_start(rig, peers, 2);
    assert_done(rig, "say back in five");
    assert_string_equal(last_chat(idler), "back in five");
    assert_string_equal(last_chat(peers[1]), "back in five");

    assert_done(rig, "end_match ROOM");
    assert_int_equal(peers[1]->client->location, AT_LOBBY);
    assert_done(rig, "close_room 1");
    assert_int_equal(peers[1]->client->notice.refusal, REFUSAL_ROOM_CLOSED);
    assert_contains(rig_command(rig, "close_room room"), "no room");
}

TEST(stop_saves_the_round_and_only_then_may_the_port_change)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    rig_start(rig, peers, 2);
    rig_run(rig, 1000);
    assert_contains(rig_command(rig, "port 7000"), "run 'stop' first");

    assert_done(rig, "stop");
    assert_int_equal(peers[1]->client->dial.redial.cause, REDIAL_SHUTDOWN);
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM results WHERE NOT left_early"), 2);
    assert_done(rig, "port 7000");
    assert_string_equal(rig_command(rig, "port"), "{\"value\": {\"port\": 7000}}");
    assert_done(rig, "start");
    assert_int_equal(peer_log_in(peers[0]), REFUSAL_NONE);
}

TEST(a_drain_lets_a_match_finish_and_admits_only_its_players)
{
    struct rig *rig = rig_new("rounds=2 time_per_round=5");
    struct peer *peers[2];
    struct peer *idler = rig_player(rig, "idler");
    rig_gather(rig, peers, 2);
    rig_start(rig, peers, 2);
    assert_done(rig, "drain");
    RUN_UNTIL(rig, idler->client->dial.redial.cause == REDIAL_SHUTDOWN)
    assert_int_equal(peer_log_in(idler), REFUSAL_SHUTTING_DOWN);
    assert_int_equal(peer_log_in(peers[1]), REFUSAL_NONE);

    RUN_UNTIL(rig, rig->shard->context.stage == SHARD_STOPPED)
    assert_true(rig->shard->lifecycle.exits);
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM rounds WHERE completed"), 2);
}

TEST(a_reload_leaves_a_running_match_its_assets_and_gives_the_next_the_new_ones)
{
    struct rig *rig = rig_new("rounds=1 time_per_round=20");
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    for (int i = 0; i < 2; i++) {
        peers[i]->client->config.fetching = FETCH_TO_MEMORY;
    }
    rig_start(rig, peers, 2);

    weapon_id mine = catalog_find_weapon(&test_catalog()->rules, "mine");
    rig->assets = test_copy_assets("new");
    test_edit("new/weapons/mine.ini", "name = ", "name = Better ");
    assert_done(rig, "reload");
    rig_run(rig, 5000);
    assert_int_equal(peers[1]->client->logins, 1);
    assert_lacks(peer_player(peers[1])->room->match->setup.rules->weapons[mine].name, "Better");

    RUN_UNTIL(rig, peers[0]->client->logins == 2 && peers[1]->client->logins == 2)
    rig_start(rig, peers, 2);
    assert_contains(peer_player(peers[1])->room->match->setup.rules->weapons[mine].name, "Better");
    assert_contains(peers[1]->client->rules->weapons[mine].name, "Better");
}

static struct rig *rig_with_results(struct peer **peers)
{
    struct rig *rig = rig_new("rounds=2");
    rig_gather(rig, peers, 2);
    rig_start(rig, peers, 2);
    for (int round = 1; round <= 2; round++) {
        RUN_UNTIL(rig, peer_true_world(peers[0])->phase == PHASE_PLAY)
        rig_run(rig, 4000);
        rig_sink(peers[0], peers[1]);
        RUN_UNTIL(rig, peers[1]->client->progress.rounds_saved == round)
    }
    return rig;
}

TEST(a_player_gets_the_same_export_as_the_admin)
{
    struct peer *peers[2];
    struct rig *rig = rig_with_results(peers);
    struct data_export *dossier = &peers[0]->client->answers.export;
    data_export_begin(dossier);
    RUN_UNTIL(rig, dossier->state == DATA_EXPORT_WHOLE)

    json_t *whole = player_export_read(&rig->reader, peer_player(peers[0])->account);
    assert_true(json_equal(whole, dossier->sections));
    assert_int_equal(json_array_size(json_object_get(whole, "results")), 2);
    json_decref(whole);
}

TEST(an_export_names_every_column_of_every_table_about_a_player)
{
    struct peer *peers[2];
    struct rig *rig = rig_with_results(peers);
    peer_ask(peers[0], MESSAGE_ASK_CODE, NULL);
    rig_sql(rig, "INSERT INTO player_weapons VALUES (1, 'torpedo', 1, 1)");
    peer_say(peers[0], "hello");
    peer_say(peers[0], "/ignore p1");
    peer_say(peers[0], "/hide");
    peer_say(peers[0], "/report p1 rude");
    assert_done(rig, "resolve 1");
    assert_done(rig, "mute p0");
    peer_ask(peers[0], MESSAGE_LEAVE_ROOM, NULL);
    peer_go_to_war(peers[0], NULL, GRANITE);
    peers_fight(peers, 1, GRANITE);
    RUN_UNTIL(rig, rig_sql(rig, "SELECT count(player) FROM events") > 0)
    json_t *whole = player_export_read(&rig->reader, 1);

    /* A column that says whose a row is goes without saying, and an outcome is in its report. */
    json_object_set(whole, "report_outcomes", json_object_get(whole, "reports"));
    static const char columns[] =
        "SELECT replace(replace(t.name, 'player_', ''), 'players', 'player'), c.name"
        " FROM sqlite_schema t, pragma_table_xinfo(t.name) c WHERE t.type = 'table'"
        " AND c.name NOT IN ('player', 'reporter', 'sender', 'moderator', 'about')"
        " AND (t.name, c.name) NOT IN (VALUES ('report_outcomes', 'report'),"
        " ('report_outcomes', 'note')) AND (t.name = 'players' OR EXISTS"
        " (SELECT 1 FROM pragma_foreign_key_list(t.name) WHERE \"table\" = 'players'))";
    int count = 0;
    for (sqlite3_stmt *row = sql_query(&rig->reader, columns, NULL); sql_next(&rig->reader, row);
         count++) {
        const json_t *first = json_array_get(json_object_get(whole, sql_column_text(row, 0)), 0);
        if (json_object_get(first, sql_column_text(row, 1)) == NULL) {
            fail_msg("%s.%s is missing", sql_column_text(row, 0), sql_column_text(row, 1));
        }
    }
    json_decref(whole);
    assert_true(count > 40);
}

static bool file_holds(const char *name, const char *text)
{
    struct error error;
    size_t size;
    char *bytes = file_read(test_path(name), 8 << 20, &size, &error);
    test_defer(free, bytes);
    return memmem(bytes, size, text, strlen(text)) != NULL;
}

TEST(forgetting_leaves_no_trace_in_the_files_and_costs_the_others_nothing)
{
    struct rig *rig = rig_new("rounds=0 time_per_round=5");
    struct peer *peers[] = {rig_player(rig, "alice"), rig_player(rig, "rumpelstiltskin")};
    peer_create(peers[0], "room");
    peer_join(peers[1], "room");
    rig_start(rig, peers, 2);
    RUN_UNTIL(rig, peers[0]->client->progress.rounds_saved == 1)
    assert_done(rig, "mute rumpelstiltskin");
    assert_true(file_holds("shard.db-wal", "rumpelstiltskin"));

    peer_ask(peers[1], MESSAGE_FORGET_ME, NULL);
    assert_int_equal(peers[1]->client->farewell, REFUSAL_FORGOTTEN);
    RUN_UNTIL(rig, peers[0]->client->progress.rounds_saved == 2)
    assert_false(file_holds("shard.db", "rumpel") || file_holds("shard.db-wal", "rumpel"));
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM results"), 2);
    assert_contains(rig_command(rig, "forget rumpelstiltskin"), "no player is named");
}

TEST(only_a_names_own_key_can_export_or_erase_it)
{
    struct rig *rig = rig_new("");
    rig_player(rig, "alice");
    struct peer *thief = rig_add(rig, "alice");
    thief->config.purpose = LOGIN_QUERY;
    assert_int_equal(peer_log_in(thief), REFUSAL_NONE);
    assert_int_equal(peer_ask(thief, MESSAGE_FORGET_ME, NULL), REFUSAL_NOT_CLAIMED);
    assert_int_equal(peer_ask(thief, MESSAGE_ASK_DOSSIER, &(struct ask_export){0}),
                     REFUSAL_NOT_CLAIMED);
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM players"), 1);
}

TEST(the_migration_counts_old_results_into_the_same_periods_as_the_shard_does)
{
    struct peer *peers[2];
    rig_with_results(peers);
    struct database old;
    struct error error;
    assert_true(schema_open_with(&old, test_path("old.db"), schema_migrations, 1, &error));
    const char *attach = test_text("ATTACH '%s' AS new", test_path("shard.db"));
    assert_true(sql_script(&old, attach));
    assert_true(sql_script(&old,
                           "INSERT INTO players (id, name, folded, skeleton, first_seen, last_seen)"
                           " SELECT id, name, name, name, 0, 0 FROM new.players;"
                           "INSERT INTO matches SELECT id, uid, mode, theatre, 0 FROM new.matches;"
                           "INSERT INTO rounds SELECT * FROM new.rounds;"
                           "INSERT INTO results SELECT * FROM new.results"));
    sql_close(&old);

    assert_true(schema_open(&old, test_path("old.db"), &error) && sql_script(&old, attach));
    assert_int_equal(sql_integer(&old,
                                 "SELECT count(*) FROM (SELECT * FROM main.player_periods"
                                 " INTERSECT SELECT * FROM new.player_periods)",
                                 NULL),
                     8);
    sql_close(&old);
}
