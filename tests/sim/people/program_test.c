/* Players that are programs: their label, their ratings, and where they may play. */
#include "client/model/chat_label.h"
#include "shardd/records/period.h"
#include "tests/support/admin.h"
#include "tests/support/chat.h"
#include "tests/support/records.h"
#include "tests/support/war.h"

static enum refusal log_in_as(struct peer *peer, enum client_kind kind)
{
    peer->config.kind = kind;
    return peer_log_in(peer);
}

static struct peer *add_program(struct rig *rig, const char *name)
{
    struct peer *peer = rig_add(rig, name);
    assert_int_equal(log_in_as(peer, CLIENT_KIND_PROGRAM), REFUSAL_NONE);
    return peer;
}

static int64_t rating_of(const struct peer *peer)
{
    return rig_sql(peer->rig, test_text("SELECT round(rating * 100) FROM players WHERE name = '%s'",
                                        peer->config.name));
}

static void start_match(struct peer **peers, int count)
{
    assert_int_equal(peer_create(peers[0], "room"), REFUSAL_NONE);
    for (int i = 1; i < count; i++) {
        assert_int_equal(peer_join(peers[i], "room"), REFUSAL_NONE);
    }
    rig_start(peers[0]->rig, peers, count);
}

/* They finish in that order. */
static void finish_round(struct peer **peers, int count)
{
    for (int i = count - 1; i > 0; i--) {
        rig_sink(peers[0], peers[i]);
    }
    RUN_UNTIL(peers[0]->rig, peers[0]->client->progress.rounds_saved == 1)
    rig_run(peers[0]->rig, REQUEST_SETTLES_MS);
}

static void play_round(struct peer **peers, int count)
{
    start_match(peers, count);
    finish_round(peers, count);
}

static struct rig *rig_for_one_round(void)
{
    return rig_new("freeze_time=0 rounds=1");
}

static const char *top_names(struct rig *rig, const char *words)
{
    return test_column(rig_read(rig, words), "name");
}

TEST(a_name_stays_a_programs_from_a_terminal)
{
    struct rig *rig = rig_new("");
    struct peer *hal = add_program(rig, "hal");
    peer_quit(hal);
    assert_int_equal(log_in_as(hal, CLIENT_KIND_TERMINAL), REFUSAL_NONE);

    assert_true(hal->client->welcome.record.program);
    assert_contains(rig_command(rig, "players"), "\"program\": true");
    assert_true(json_is_true(json_object_get(rig_read(rig, "stats hal"), "program")));
}

TEST(a_name_with_a_persons_rounds_is_refused_to_a_program)
{
    struct rig *rig = rig_for_one_round();
    struct peer *peers[] = {rig_player(rig, "ann"), rig_player(rig, "bea")};
    play_round(peers, 2);
    peer_quit(peers[0]);

    assert_int_equal(log_in_as(peers[0], CLIENT_KIND_PROGRAM), REFUSAL_NAME_IS_PERSONS);
    assert_contains(peers[0]->client->farewell_text, "Pick another");
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM player_marks"), 0);
}

TEST(a_name_without_rounds_becomes_a_programs_only_by_its_own_key_and_while_it_is_offline)
{
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    struct peer *twin = rig_add(rig, "ann");
    twin->config.key = ann->config.key;
    assert_int_equal(log_in_as(twin, CLIENT_KIND_PROGRAM), REFUSAL_NAME_IN_USE);

    peer_quit(ann);
    assert_int_equal(log_in_as(rig_add(rig, "ann"), CLIENT_KIND_PROGRAM), REFUSAL_NAME_CLAIMED);
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM player_marks"), 0);

    assert_int_equal(peer_log_in(twin), REFUSAL_NONE);
    assert_true(twin->client->welcome.record.program);
}

TEST(a_program_is_labelled_in_chat_and_lists_and_found_by_its_label)
{
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    struct peer *hal = add_program(rig, "hal");
    assert_true(peer_sees(ann, "hal").program);
    assert_contains(peer_type(ann, "/who"), "prog:hal");
    assert_contains(peer_type(ann, "/stats prog:hal"), "prog:hal: ");

    peer_type(hal, "/msg ann ahoy");
    const struct chat *chat = &ann->client->chat;
    assert_contains(chat_label_of(chat->lines[chat->count - 1], 0).text, "prog:hal: ");

    peers_befriend(ann, hal);
    peer_quit(hal);
    rig_upgrade(rig, 0);
    assert_contains(peer_type(ann, "/friends"), "Friends offline: prog:hal");
}

TEST(a_program_is_labelled_as_a_rooms_owner_and_in_the_shards_sentences)
{
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    struct peer *hal = add_program(rig, "hal");
    peer_type(hal, "/friend ann");
    assert_contains(peer_chat(ann), "prog:hal asks to be your friend");
    assert_contains(peer_type(ann, "/friend hal"), "You and prog:hal are friends");

    peer_type(hal, "/party ann");
    assert_contains(peer_chat(ann), "prog:hal invites you to a party");
    assert_contains(peer_type(ann, "/yes"), "You are in prog:hal's party");
    rig_upgrade(rig, 0);
    assert_contains(peer_type(ann, "/party"), "prog:hal (leader)");
    peer_type(hal, "/party leave");
    assert_contains(peer_chat(ann), "prog:hal has left");

    assert_int_equal(peer_create(hal, "den"), REFUSAL_NONE);
    RUN_UNTIL(rig, ann->client->shard_screen.rooms_count == 1)
    assert_string_equal(ann->client->shard_screen.rooms[0].owner, "prog:hal");

    peer_quit(hal);
    assert_int_equal(peer_log_in(hal), REFUSAL_NONE);
    RUN_UNTIL(rig, strstr(peer_chat(ann), "Your friend prog:hal has arrived") != NULL)
}

TEST(a_program_is_labelled_as_a_recipient_and_in_a_report_that_has_both_sides_lines)
{
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    peer_type(add_program(rig, "hal"), "/msg ann buy gold");
    peer_type(ann, "/msg hal stop");
    const struct chat *chat = &ann->client->chat;
    assert_contains(chat_label_of(chat->lines[chat->count - 1], 0).text, "to prog:hal: ");

    assert_contains(peer_type(ann, "/report hal spam"), "Your report about prog:hal");
    const json_t *report = rig_read(rig, "report 1");
    const json_t *lines = json_object_get(report, "chat");
    assert_string_equal(test_column(lines, "sender"), "hal ann");
    assert_true(json_is_true(json_object_get(report, "program")));
    assert_true(json_is_true(json_object_get(json_array_get(lines, 0), "program")));
    assert_true(json_is_false(json_object_get(json_array_get(lines, 1), "program")));
}

TEST(a_program_keeps_its_label_through_an_upgrade_and_a_crash)
{
    struct rig *rig = rig_for_one_round();
    struct peer *peers[] = {rig_player(rig, "ann"), add_program(rig, "hal")};
    start_match(peers, 2);
    rig_upgrade(rig, 0);
    assert_int_equal(rig->shard->players.program_count, 1);
    rig_run(rig, 2 * MS_PER_S);
    rig_crash(rig);
    assert_int_equal(peer_log_in(peers[0]), REFUSAL_NONE);
    assert_int_equal(peer_log_in(peers[1]), REFUSAL_NONE);

    const struct client *client = peers[0]->client;
    RUN_UNTIL(rig, client->play != NULL && client->play->prediction.snapshots > 0)
    assert_string_equal(client->room.members[1].name, "prog:hal");
    assert_string_equal(client->play->players[1].entry.name, "prog:hal");
    assert_true(client->play->players[1].entry.program);
}

TEST(a_round_between_a_person_and_a_program_moves_neither_rating)
{
    struct rig *rig = rig_for_one_round();
    struct peer *peers[] = {rig_player(rig, "ann"), add_program(rig, "hal")};
    start_match(peers, 2);
    rig_upgrade(rig, 0);
    finish_round(peers, 2);

    assert_int_equal(rating_of(peers[0]), 0);
    assert_int_equal(rating_of(peers[1]), 0);
    assert_string_equal(
        test_rows(&rig->reader, "SELECT name, won, program FROM round_results ORDER BY name"),
        "ann|1|0\nhal|0|1\n");
}

TEST(people_and_programs_in_one_round_are_rated_and_ranked_as_if_the_others_were_not_there)
{
    struct rig *rig = rig_for_one_round();
    struct peer *peers[] = {add_program(rig, "hal"), add_program(rig, "sal"),
                            rig_player(rig, "ann"), rig_player(rig, "bea")};
    play_round(peers, 4);

    assert_true(rating_of(peers[0]) > 0);
    assert_int_equal(rating_of(peers[2]), rating_of(peers[0]));
    assert_int_equal(rating_of(peers[3]), rating_of(peers[1]));

    int64_t ended_s = rig_sql(rig, "SELECT ended FROM rounds");
    const char *year = test_text("%s", period_at(PERIOD_YEAR, ended_s).key);
    assert_string_equal(top_names(rig, "top"), "ann bea");
    assert_string_equal(top_names(rig, test_text("top rating %s", year)), "ann bea");
    assert_string_equal(top_names(rig, "top programs"), "hal sal");
    assert_string_equal(top_names(rig, test_text("top 1 programs wins %s", year)), "hal");

    const struct leaderboard *board = &peers[2]->client->answers.leaderboard;
    peer_ask(peers[2], MESSAGE_ASK_LEADERBOARD, &(struct ask_leaderboard){0});
    assert_int_equal(board->rows_count, 2);
    assert_string_equal(board->rows[0].name, "ann");
    peer_ask(peers[2], MESSAGE_ASK_LEADERBOARD, &(struct ask_leaderboard){.programs = true});
    assert_string_equal(board->rows[0].name, "hal");
    assert_true(board->rows[0].program);
}

TEST(a_lone_person_among_rated_programs_is_not_rated)
{
    struct rig *rig = rig_for_one_round();
    struct peer *peers[] = {rig_player(rig, "ann"), add_program(rig, "hal"),
                            add_program(rig, "sal")};
    play_round(peers, 3);
    assert_string_equal(test_rows(&rig->reader, "SELECT name FROM rating_history ORDER BY name"),
                        "hal\nsal\n");
    assert_int_equal(rating_of(peers[0]), 0);
}

TEST(programs_count_in_neither_activity_nor_balance)
{
    struct rig *rig = rig_for_one_round();
    struct peer *peers[] = {add_program(rig, "hal"), add_program(rig, "sal")};
    rig_player(rig, "ann");
    play_round(peers, 2);

    assert_string_equal(
        test_rows(
            &rig->reader,
            "SELECT sum(players), max(peak), sum(newcomers) FROM activity WHERE length = 86400"),
        "1|1|1\n");
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM balance"), 0);
}

TEST(every_way_into_quick_play_and_the_war_is_closed_to_a_program_but_it_may_watch)
{
    struct rig *rig = rig_new("");
    struct peer *peers[] = {rig_player(rig, "ann"), add_program(rig, "hal")};
    struct peer *hal = peers[1];
    assert_int_equal(peer_ask(hal, MESSAGE_PLAY, &(struct play_request){PLAYLIST_BRAWL}),
                     REFUSAL_NO_PROGRAMS);
    assert_int_equal(peer_ask(hal, MESSAGE_QUICK_PLAY, NULL), REFUSAL_NO_PROGRAMS);
    assert_int_equal(peer_ask(hal, MESSAGE_JOIN_WAR, &(struct join_war){0}), REFUSAL_NO_PROGRAMS);
    assert_int_equal(rig->shard->rooms.count, 0);

    peers_form_party(peers, 2);
    peer_play(peers[0], PLAYLIST_BRAWL);
    struct watch watch = {0};
    TEXT_COPY(watch.room, peers[0]->client->room.name);
    assert_contains(peer_chat(hal), "programs_anywhere");
    assert_int_equal(peer_join(hal, watch.room), REFUSAL_NO_PROGRAMS);
    assert_contains(peer_type(hal, "/join ann"), "programs_anywhere");
    assert_null(peer_player(hal)->room);

    assert_int_equal(peer_ask(hal, MESSAGE_WATCH, &watch), REFUSAL_NONE);
}

TEST(a_standing_room_takes_a_program_unless_it_is_for_a_region)
{
    struct rig *rig = rig_new("");
    struct peer *hal = add_program(rig, "hal");
    assert_done(rig,
                test_text("open_room Front region=%s", test_catalog()->campaign.regions[0].id));
    assert_done(rig, "open_room Cup");
    assert_done(rig, "roster Cup hal");
    assert_int_equal(peer_join(hal, "Front"), REFUSAL_NO_PROGRAMS);
    assert_int_equal(peer_join(hal, "Cup"), REFUSAL_NONE);
}

TEST(a_program_in_quick_play_has_no_vote_and_leaves_when_the_setting_is_switched_off)
{
    struct rig *rig = rig_new("programs_anywhere=true");
    struct peer *ann = rig_player(rig, "ann");
    struct peer *hal = add_program(rig, "hal");
    peer_play(ann, PLAYLIST_BRAWL);
    peer_play(hal, PLAYLIST_BRAWL);
    assert_contains(peer_type(hal, "/votekick ann"), "Programs have no vote");
    assert_contains(peer_type(ann, "/votekick hal"), "/report prog:hal");

    rig_set(rig, "programs_anywhere=false");
    RUN_UNTIL(rig, hal->client->location == AT_SHARD_SCREEN)
    assert_contains(hal->client->notice.text, "programs_anywhere");
    assert_non_null(peer_player(ann)->room);
}

TEST(a_program_is_no_opposition_in_the_war_and_earns_no_merit)
{
    struct rig *rig = rig_new("programs_anywhere=true");
    struct peer *peers[] = {rig_player(rig, "ann"), add_program(rig, "hal")};
    peer_go_to_war(peers[0], NULL, GRANITE);
    peer_go_to_war(peers[1], NULL, ZEPHYR);
    assert_ptr_equal(peer_player(peers[0])->room, peer_player(peers[1])->room);

    assert_true(peers_fight(peers, 2, GRANITE).against_bots);
    assert_string_equal(
        test_rows(&rig->reader, "SELECT name FROM war_merits JOIN players ON id = player"),
        "ann\n");
}

TEST(a_program_is_labelled_in_the_answers_to_its_invitations)
{
    struct rig *rig = rig_new("");
    struct peer *hal = add_program(rig, "hal");
    struct peer *ann = rig_player(rig, "ann");
    peer_type(hal, "/party ann");
    assert_contains(peer_type(ann, "/no"), "You have declined prog:hal's invitation.");
}
