/* Real query clients, and the main menu, against the real daemon. All of it stays on loopback. */
#include <unistd.h>

#include "tests/support/process.h"
#include "tests/support/pty.h"

static const char gamedig[] = SOURCE_DIR "/web/node_modules/gamedig/bin/gamedig.js";

static const json_t *ask_gamedig(const struct shardd *shardd)
{
    return test_json(process_run(ARGS("node", gamedig, "--type", "protocol-valve",
                                      "--givenPortOnly", "--requestRules", shardd->address))
                         ->out);
}

static const char *ask_quakestat(const char *address)
{
    return process_run(ARGS("quakestat", "-raw", "|", "-R", "-P", "-a2s", address))->out;
}

static int count_players(const json_t *found)
{
    return (int)json_int_at(found, "numplayers");
}

static void need_gamedig(void)
{
    if (access(gamedig, R_OK) != 0) {
        print_message("this needs: ops/web-vendor --tools\n");
        skip();
    }
}

TEST(both_clients_show_the_name_map_and_players_of_a_busy_shard)
{
    need_gamedig();
    struct shardd *shardd =
        shardd_start(ARGS("--set", "max_per_address=0", "--set", "name=Deep Water"));
    load_start(shardd, ARGS("--rooms", "1", "--players", "2", "--playlist", "brawl", "--prefix",
                            "diver", "--seconds", "60"));

    /* The match's bots come and go as it seats its people, so the two may differ for a moment. */
    const char *text = "";
    const json_t *found = NULL;
    WAIT_UNTIL(strstr(text = ask_quakestat(shardd->address), "people:2,matches:1") != NULL &&
               strstr(text, test_text("|255|%d|", count_players(found = ask_gamedig(shardd)))) !=
                   NULL)

    const json_t *people = json_object_get(found, "players");
    size_t bots = json_array_size(json_object_get(found, "bots"));
    assert_string_equal(json_text_at(found, "name"), "Deep Water");
    assert_string_equal(json_text_at(found, "map"), "Sea");
    assert_true(bots > 0 && count_players(found) == (int)bots + 2);
    assert_contains(text, test_text("|Deep Water|Sea|255|%zu|", bots + 2));
    assert_contains(text, test_text("game_port=%d", shardd->port));

    assert_int_equal(json_array_size(people), 2);
    for (size_t i = 0; i < 2; i++) {
        const char *name = json_text_at(json_array_get(people, i), "name");
        assert_contains(name, "diver");
        assert_contains(text, name);
    }
}

TEST(more_players_than_a_byte_holds_are_clamped_and_the_keywords_have_them_all)
{
    need_gamedig();
    struct shardd *shardd = shardd_start_for_load(NULL);
    load_start(shardd, ARGS("--rooms", "50", "--idle", "--seconds", "60"));
    WAIT_UNTIL(strstr(ask_quakestat(shardd->address), "people:300") != NULL)
    assert_contains(ask_quakestat(shardd->address), "|Hulldown|Sea|255|255|");

    const json_t *found = ask_gamedig(shardd);
    const json_t *rules = json_object_get(json_object_get(found, "raw"), "rules");
    assert_int_equal(count_players(found), 255);
    assert_string_equal(json_text_at(rules, "people"), "300");
    assert_between(json_array_size(json_object_get(found, "players")), 40, 100);
}

TEST(the_menu_leads_back_to_the_named_shard_and_shows_how_each_recent_one_is)
{
    struct shardd *named = shardd_start(NULL);
    struct shardd *other =
        shardd_start(ARGS("--data", test_path("other"), "--set", "name=Deep Water"));
    load_start(other, ARGS("--rooms", "1", "--players", "3", "--idle", "--seconds", "60"));
    test_write("config/hulldown/client.ini", test_text("[recent]\nshard = %s\n", other->address));

    struct pty *pty = pty_start(80, 24, ARGS("hulldown", named->address, "--name", "alice"));
    WAIT_UNTIL(pty_shows(pty, "Brawl"))
    PTY_STEP(pty, KEY_ESCAPE, "Back to the shard")
    WAIT_UNTIL(pty_shows(pty, "3 players") && pty_shows(pty, " ms"))
    PTY_STEP(pty, "\r", "Brawl")
    assert_int_equal(json_int_at(shardctl_json(named, ARGS("status")), "players"), 1);

    PTY_STEP(pty, KEY_ESCAPE, "Back to the shard")
    pty_await_and_click(pty, "Deep Water");
    WAIT_UNTIL(json_int_at(shardctl_json(other, ARGS("status")), "players") == 4)
}
