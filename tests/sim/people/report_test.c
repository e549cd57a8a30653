/* Reports: what they keep, who hears of them, and when they go. */
#include "shardd/records/conduct/reports.h"
#include "tests/support/admin.h"
#include "tests/support/chat.h"

static const char *evidence(struct rig *rig, int id)
{
    const json_t *chat = json_object_get(rig_read(rig, test_text("report %d", id)), "chat");
    const char *text = "";
    for (size_t i = 0; i < json_array_size(chat); i++) {
        const json_t *line = json_array_get(chat, i);
        text =
            test_text("%s%s: %s\n", text, json_text_at(line, "sender"), json_text_at(line, "text"));
    }
    return text;
}

TEST(a_report_keeps_what_the_reporter_saw_with_the_match_and_its_replay)
{
    struct rig *rig = rig_open("", 1, test_path("shard.db"));
    struct peer *peers[3];
    struct peer *friend = rig_player(rig, "friend");
    rig_gather(rig, peers, 2);
    peer_type(peers[1], "before you came");
    peers[2] = rig_player(rig, "p2");
    peer_type(friend, "/msg p2 between us");
    peer_join(peers[2], "room");
    rig_start(rig, peers, 3);
    peer_type(peers[1], "/msg p0 not for p2");
    peer_type(peers[1], "/msg p2 a threat");
    peer_type(peers[1], "an insult");
    const struct chat *chat = &peers[1]->client->chat;
    peer_ask(peers[1], MESSAGE_UNSAY, &(struct unsay){chat->lines[chat->count - 1]->id});
    rig_upgrade(rig, 100);
    assert_contains(peer_type(peers[2], "/report p1 '); DROP TABLE reports; --"), "Thank you");
    peer_type(peers[1], "afterwards");

    assert_string_equal(evidence(rig, 1), "p1: before you came\np1: a threat\np1: an insult\n");
    assert_lacks(peer_chat(peers[1]), "report");
    assert_done(rig, "end_match room");
    const json_t *report = rig_read(rig, "report 1");
    assert_string_equal(json_text_at(report, "reason"), "'); DROP TABLE reports; --");
    test_verified_replay(json_text_at(report, "replay"));
    rig_close(rig);
}

TEST(a_report_after_the_match_still_has_its_chat_and_names_it)
{
    struct rig *rig = rig_new("rounds=1");
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    rig_start(rig, peers, 2);
    for (int i = 0; i < MAX_REPORT_LINES + 5; i++) {
        peer_type(peers[0], test_text("spam %d", i));
    }
    rig_sink(peers[0], peers[1]);
    RUN_UNTIL(rig, rig->shard->rooms.match_count == 0)
    peer_quit(peers[0]);

    peer_type(peers[1], "/report p0 spam");
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM report_lines"), MAX_REPORT_LINES);
    assert_contains(evidence(rig, 1), test_text("spam %d\n", MAX_REPORT_LINES + 4));
    assert_int_equal(
        rig_sql(rig, "SELECT count(*) FROM reports, matches WHERE match = lower(hex(matches.uid))"),
        1);
}

TEST(moderators_are_told_and_the_reporter_hears_once_when_it_is_resolved)
{
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    struct peer *pest = rig_player(rig, "pest");
    struct peer *mod = rig_player(rig, "mod");
    assert_done(rig, "admin mod");
    peer_type(pest, "you stink");
    peer_type(ann, "/report pest rude");
    assert_contains(peer_chat(mod), "ann reports pest (/report 1 shows it): rude");
    assert_contains(peer_type(mod, "/report 1"), "> pest: you stink");
    peer_log_in(mod);
    rig_run(rig, MS_PER_S);
    assert_contains(peer_chat(mod), "Open reports: 1");

    peer_quit(ann);
    assert_contains(peer_type(mod, "/resolve 1 a private note"), "Resolved");
    assert_contains(rig_command(rig, "resolve 1"), "resolved already");
    assert_int_equal(json_array_size(rig_read(rig, "reports")), 0);
    for (int login = 0; login < 2; login++) {
        peer_log_in(ann);
        rig_run(rig, MS_PER_S);
        assert_int_equal(strstr(peer_chat(ann), "resolved your report about pest") != NULL,
                         login == 0);
        assert_lacks(peer_chat(ann), "private note");
    }
}

TEST(a_moderator_neither_sees_nor_resolves_a_report_about_themselves)
{
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    struct peer *mod = rig_player(rig, "mod");
    struct peer *other = rig_player(rig, "other");
    assert_done(rig, "admin mod");
    assert_done(rig, "admin other");
    peer_type(ann, "/report mod unfair");
    assert_lacks(peer_chat(mod), "ann");
    assert_contains(peer_type(mod, "/reports"), "none");
    assert_contains(peer_type(mod, "/report 1"), "no report has");
    assert_contains(peer_type(mod, "/resolve 1"), "no report has");
    assert_contains(peer_type(other, "/resolve 1"), "takes shardctl");
    assert_done(rig, "resolve 1");
    assert_contains(peer_chat(ann), "resolved your report");
}

TEST(reports_are_limited_in_rate_across_logins)
{
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    for (int i = 0; i <= MAX_REPORTS_AN_HOUR; i++) {
        rig_player(rig, test_text("x%d", i + 2));
        peer_log_in(ann);
        assert_contains(peer_type(ann, test_text("/report x%d rude", i + 2)),
                        i < MAX_REPORTS_AN_HOUR ? "Thank you" : "many lately");
    }
    assert_contains(peer_type(ann, "/report x2 again"), "still open");
    rig->wall_offset_s += S_PER_HOUR;
    assert_contains(peer_type(ann, "/report x2 again"), "Thank you");
}

TEST(reports_and_addresses_go_after_report_days)
{
    static const char rows[] = "SELECT (SELECT count(*) FROM reports) + (SELECT count(*) FROM"
                               " report_lines) + (SELECT count(*) FROM player_addresses)";
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    peer_type(rig_player(rig, "pest"), "you stink");
    peer_type(ann, "/report pest rude");

    rig->wall_offset_s += 8 * S_PER_DAY;
    rig_set(rig, "report_days=9");
    rig_run(rig, MS_PER_S);
    assert_int_equal(rig_sql(rig, rows), 4);
    rig_set(rig, "report_days=7");
    RUN_UNTIL(rig, rig_sql(rig, rows) == 0)
}

TEST(a_report_about_a_moderators_second_name_is_hidden_from_them_too)
{
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    struct peer *mod = rig_player(rig, "mod");
    struct peer *second = rig_add(rig, "second");
    second->config.key = mod->config.key;
    peer_log_in(second);
    assert_done(rig, "admin mod");

    assert_contains(peer_type(ann, "/report second rude"), "Thank you");
    assert_lacks(peer_chat(mod), "ann");
    assert_contains(peer_type(mod, "/reports"), "none");
    assert_contains(peer_type(mod, "/resolve 1"), "no report has");
}

TEST(one_address_cannot_flood_the_moderators_from_many_names)
{
    struct rig *rig = rig_new("");
    struct peer *first = rig_player(rig, "ann");
    for (int i = 0; i <= rate_origin_reports.burst; i++) {
        struct peer *puppet = rig_neighbour(first, test_text("x%d", 100 * i + 222));
        assert_contains(peer_type(puppet, "/report ann rude"),
                        i < rate_origin_reports.burst ? "Thank you" : "from your address");
        peer_quit(puppet);
    }
}
