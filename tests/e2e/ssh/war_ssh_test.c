/* The war, as a player meets it over real SSH. */
#include <signal.h>

#include "tests/support/pty.h"
#include "tests/support/site.h"
#include "tests/support/war.h"

static const json_t *ask_region(const struct site *site, const char *name)
{
    const struct process *ssh = process_run(site_ssh(site, "bob", NULL, ARGS("war", "--json")));
    assert_int_equal(ssh->status, 0);
    const json_t *regions = json_object_get(test_json(ssh->out), "regions");
    for (size_t i = 0; i < json_array_size(regions); i++) {
        if (strcmp(json_text_at(json_array_get(regions, i), "name"), name) == 0) {
            return json_array_get(regions, i);
        }
    }
    fail_msg("no region is named %s", name);
    return NULL;
}

static void choose(struct pty *pty, const char *region)
{
    WAIT_UNTIL(pty_shows(pty, "Most merit"))
    if (!pty_shows(pty, test_text("▸%s◂", region))) {
        pty_click(pty, region);
    }
    WAIT_UNTIL(pty_shows(pty, test_text("▸%s◂", region)))
}

/* A win counts only for one who has given orders. */
static void win(struct pty *pty, const char *keys,
                const char *outcome){PTY_STEP(pty, keys, "Attacking Long Acre for Granite Union")
                                         PTY_STEP(pty, KEY_LEFT_ARROW, outcome)}

TEST(a_lone_newcomer_takes_a_region_and_it_keeps_their_colour_after_a_restart)
{
    const char *const *flags = test_quick_win_flags();
    struct site *site = site_start(flags, NULL);
    struct pty *pty = pty_start(80, 24, site_ssh(site, "alice", ARGS("-t"), NULL));
    pty_await_and_click(pty, "Front: ");
    choose(pty, "Highkeep");
    assert_int_equal(pty_ground_of(pty, "Long Acre"), pty_ground_of(pty, "Larkfield"));
    assert_int_not_equal(pty_ground_of(pty, "Long Acre"), pty_ground_of(pty, "Ironmoor"));

    choose(pty, "Long Acre");
    PTY_STEP(pty, "\r", "for the whole season")
    win(pty, "1", "Now 30");
    PTY_STEP(pty, "m", "Hold 30")
    win(pty, "\r", "Now 10");
    PTY_STEP(pty, "m", "A win takes it")
    win(pty, "\r", "Now 25");
    PTY_STEP(pty, "m", "Granite Union 9")

    pty_hang_up(pty);
    process_stop(site->shardd->process, SIGTERM);
    site->shardd = shardd_start(args_join(ARGS("--listen", site->shardd->address), flags));
    pty = pty_start(80, 24, site_ssh(site, "alice", ARGS("-t"), NULL));
    WAIT_UNTIL(pty_shows(pty, "Granite 9"))
    PTY_STEP(pty, "m", "You fight for Granite Union")
    choose(pty, "Highkeep");
    assert_int_equal(pty_ground_of(pty, "Long Acre"), pty_ground_of(pty, "Ironmoor"));

    const json_t *region = ask_region(site, "Long Acre");
    assert_string_equal(json_text_at(region, "owner"), "granite");
    assert_int_equal(json_int_at(region, "hold"), 25);
}

TEST(the_war_command_and_flag_lead_to_the_same_battle)
{
    const struct site *site = site_start(NULL, NULL);
    struct pty *alice = pty_start(80, 24, site_ssh(site, "alice", ARGS("-t"), ARGS("war")));
    WAIT_UNTIL(pty_shows(alice, "Heading"))
    struct pty *bob =
        pty_start(80, 24, ARGS("hulldown", site->shardd->address, "--name", "bob", "--war"));
    WAIT_UNTIL(pty_shows(bob, "Heading"))

    struct pty *cat = pty_start(80, 24, site_ssh(site, "cat", ARGS("-t"), NULL));
    WAIT_UNTIL(pty_shows(cat, "2 fighting for"))
    PTY_STEP(cat, "m", "1v1")
}

TEST(without_a_terminal_the_war_command_prints_the_map)
{
    const struct site *site = site_start(NULL, NULL);
    const struct process *ssh = process_run(site_ssh(site, "bob", NULL, ARGS("war")));
    assert_int_equal(ssh->status, 0);
    assert_contains(ssh->out, "Millwater");

    const json_t *home = ask_region(site, "Highkeep");
    assert_string_equal(json_text_at(home, "theatre"), "land");
    assert_true(json_is_false(json_object_get(home, "front")));
    assert_string_equal(json_string_value(json_array_get(json_object_get(home, "neighbours"), 0)),
                        "Cold Bay");
}

TEST(a_shard_with_the_war_off_says_so)
{
    const struct site *site = site_start(ARGS("--set", "war=false"), NULL);
    const struct process *ssh = process_run(site_ssh(site, "bob", NULL, ARGS("war")));
    assert_int_equal(ssh->status, 1);
    assert_contains(ssh->err, "This shard has no war");

    struct pty *pty = pty_start(80, 24, site_ssh(site, "alice", ARGS("-t"), ARGS("war")));
    WAIT_UNTIL(pty_shows(pty, "This shard has no war") && pty_shows(pty, "Brawl"))
    assert_false(pty_shows(pty, "Front: "));
}
