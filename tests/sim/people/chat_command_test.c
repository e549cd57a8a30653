/* How lines that begin with a slash are read, and the commands that need nobody else. */
#include "client/session/social.h"
#include "shardd/commands/chat_table.h"
#include "tests/support/admin.h"
#include "tests/support/chat.h"

TEST(no_line_that_begins_with_a_slash_is_passed_on_and_two_send_one)
{
    static const char *const lines[] = {"/msg bob",   "/mgs bob secret", "/",        "/ who",
                                        "/ミ secret", "/1 secret",       "  /shrug", "/ban bob"};
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    struct peer *bob = rig_player(rig, "bob");
    for (int i = 0; i < COUNT_OF(lines); i++) {
        assert_true(strlen(peer_type(ann, lines[i])) > 10);
    }
    assert_string_equal(peer_chat(bob), "");

    peer_type(ann, "//who is a command");
    rig_run(rig, MS_PER_S);
    assert_string_equal(peer_chat(bob), "ann: /who is a command\n");
}

TEST(a_mistyped_command_or_name_is_answered_with_the_nearest)
{
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    rig_player(rig, "Roberta");
    assert_contains(peer_type(ann, "/freind Roberta"), "Did you mean /friend?");
    assert_contains(peer_type(ann, "/friend robert"), "Did you mean Roberta?");
    assert_contains(peer_type(ann, "/xyzzy"), "/help lists");
    assert_lacks(peer_type(ann, "/bam Roberta"), "/ban");
    assert_contains(peer_type(ann, "/msg Roberta"), "Type /msg NAME TEXT.");
    assert_contains(peer_type(ann, "/who is there"), "Type /who.");
    assert_contains(peer_type(ann, "/ignore ANN"), "ann is you.");
}

TEST(a_name_is_found_as_people_type_it_and_the_text_after_it_stays_as_it_was)
{
    static const char *const lines[] = {
        "/msg Ann Lee it's  \"fine",     "/MSG ann lee it's  \"fine",
        "/msg \"Ann Lee\" it's  \"fine", "/msg “Ann Lee” it's  \"fine",
        "/msg 'Ann Lee' it's  \"fine",   "/msg   @Ann Lee:   it's  \"fine",
        "/msg Ann Lee, it's  \"fine  ",
    };
    struct rig *rig = rig_new("");
    struct peer *bob = rig_player(rig, "bob");
    struct peer *ann = rig_player(rig, "Ann Lee");
    for (int i = 0; i < COUNT_OF(lines); i++) {
        peer_type(bob, lines[i]);
        assert_int_equal(ann->client->chat.count, i + 1);
        assert_string_equal(ann->client->chat.lines[i]->text, "it's  \"fine");
    }
}

TEST(a_name_that_could_be_read_two_ways_reaches_nobody_even_if_one_is_offline)
{
    struct rig *rig = rig_new("");
    struct peer *bob = rig_player(rig, "bob");
    struct peer *ann = rig_player(rig, "Ann");
    peer_quit(rig_player(rig, "Ann Lee"));
    assert_contains(peer_type(bob, "/msg Ann Lee a secret"), "\"Ann\" or \"Ann Lee\"");
    assert_string_equal(peer_chat(ann), "");

    peer_type(bob, "/msg Ann: Lee says hello");
    assert_string_equal(peer_chat(ann), "bob: Lee says hello\n");
    assert_contains(peer_type(bob, "/stats Ann Lee"), "Ann Lee: provisional");
}

TEST(help_shows_what_this_player_may_use)
{
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    const char *help = peer_type(ann, "/help");
    assert_contains(help, "/msg NAME TEXT");
    assert_lacks(help, "/set");
    assert_lacks(help, "/kick");
    assert_contains(peer_type(ann, "/help /ignore"), "stops their chat");

    peer_create(ann, "den");
    assert_done(rig, "admin ann junior");
    help = peer_type(ann, "/?");
    assert_contains(help, "/set KEY VALUE");
    assert_contains(help, "/kick");
    assert_lacks(help, "/ban");

    assert_done(rig, "admin ann");
    assert_contains(peer_type(ann, "/help"), "/ban");
    social_ask_commands(ann->client);
    RUN_UNTIL(rig, lookups_find_command(&ann->client->lookups, "ban") != NULL)
    assert_string_equal(lookups_find_command(&ann->client->lookups, "report")->arguments,
                        "NAME REASON");
    assert_null(lookups_find_command(&ann->client->lookups, "exit"));
}

/* Each with every kind of argument, from every place. None may go unanswered, or harm the shard. */
TEST(every_command_answers_wherever_the_player_is)
{
    static const char *const arguments[] = {"", " p1", " p1 some text", " nobody", " \"", " :"};
    struct rig *rig = rig_new("rounds=0 idle_seconds=0");
    struct peer *peers[3];
    rig_gather(rig, peers, 3);
    rig_start(rig, peers, 3);
    struct peer *fan = rig_player(rig, "fan");
    struct peer *owner = rig_player(rig, "owner");
    struct peer *const askers[] = {peers[2], fan, owner, rig_player(rig, "idler")};

    for (const struct chat_group *group = chat_groups; group->title != NULL; group++) {
        for (const struct chat_command *one = group->commands; one->name != NULL; one++) {
            peer_type(fan, "/watch p0");
            peer_create(owner, "den");
            for (int i = 0; i < COUNT_OF(arguments) * COUNT_OF(askers); i++) {
                struct peer *asker = askers[i % COUNT_OF(askers)];
                const char *line = test_text("/%s%s", one->name, arguments[i / COUNT_OF(askers)]);
                int location = asker->client->location;
                if (peer_type(asker, line)[0] == '\0' && location == (int)asker->client->location) {
                    fail_msg("%s had no answer to %s", asker->config.name, line);
                }
            }
        }
    }
}

TEST(commands_count_against_the_limit_on_chat)
{
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    for (int i = 0; i < rate_player_chat.burst; i++) {
        client_say(ann->client, CHAT_ROOM, "/stats");
    }
    assert_int_equal(peer_say(ann, "/stats"), REFUSAL_CHAT_TOO_FAST);
}

TEST(an_owner_sets_a_rule_and_hears_why_not)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    const struct room_settings *settings = &peers[1]->client->room.settings;
    assert_contains(peer_type(peers[1], "/set rounds 3"), "Only a room's owner");
    assert_contains(peer_type(peers[0], "/set"), "rounds 5");
    assert_contains(peer_type(peers[0], "/set rounds = 3"), "Rounds: 3.");
    assert_int_equal(settings->rounds, 3);

    assert_contains(peer_type(peers[0], "/set round 4"), "rounds");
    assert_contains(peer_type(peers[0], "/set rounds many"), "Not changed");
    assert_contains(peer_type(peers[0], "/set size 30"), "at most 6");
    assert_contains(peer_type(peers[0], "/set map 1"), "means nothing");
    assert_contains(peer_type(peers[0], "/set mode conquest"), "classic preset doesn't allow");
    assert_int_equal(settings->rounds, 3);

    peer_type(peers[0], "/set preset conquest");
    assert_int_equal(settings->theatre, THEATRE_LAND);
    assert_true(settings->teams);
}
