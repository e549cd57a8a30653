/* Friends find each other, with real terminals: one native, and one over SSH. */
#include <signal.h>

#include "tests/support/pty.h"
#include "tests/support/site.h"

static struct pty *native(const struct site *site, const char *name, const char *const *flags)
{
    return pty_start(80, 24,
                     args_join(ARGS("hulldown", site->shardd->address, "--name", name), flags));
}

/* The side panel lists the crew, each name under its seat. */
static bool shows_in_seat(struct pty *pty, const char *seat, const char *name)
{
    const char *label = strstr(pty_screen(pty), seat);
    const char *row = label != NULL ? strchr(label, '\n') : NULL;
    const char *holder = row != NULL ? strstr(row, name) : NULL;
    return holder != NULL && holder < strchr(row + 1, '\n');
}

static bool shows_one_tank(struct pty *pty)
{
    return shows_in_seat(pty, "5 Driver", "  ann") && shows_in_seat(pty, "6 Gunner", "  bob");
}

TEST(two_players_become_friends_share_a_tank_lose_a_connection_and_meet_again)
{
    const struct site *site = site_start(NULL, NULL);
    const char *const *bobs_ssh =
        site_ssh(site, "bob", ARGS("-t", "-i", site_new_key("bob", "ed25519")), NULL);
    struct pty *ann = native(site, "ann", NULL);
    struct pty *bob = pty_start(80, 24, bobs_ssh);
    WAIT_UNTIL(pty_shows(ann, "Online: 2") && pty_shows(bob, "Online: 2"))

    PTY_STEP(ann, "u", "on the shard screen")
    PTY_STEP(ann, "f", "request sent")
    WAIT_UNTIL(pty_shows(bob, "Ctrl-Y Yes"))
    pty_type(bob, KEY_CTRL_Y);
    WAIT_UNTIL(!pty_shows(ann, "request sent") && !pty_shows(bob, "Ctrl-Y Yes"))

    pty_type(ann, "p");
    pty_await_and_click(bob, "Ctrl-Y Yes");
    WAIT_UNTIL(pty_shows(ann, "party, friend") && pty_shows(ann, "you, leader"))
    PTY_STEP(ann, "c", "visible, one vehicle")

    /* Whatever he is reading, he follows her. */
    PTY_STEP(bob, "l", "Leaderboard")
    PTY_STEP(ann, "u", "Rooms and matches")
    pty_type(ann, "3");
    WAIT_UNTIL(shows_one_tank(ann) && shows_one_tank(bob))

    process_stop(bob->process, SIGKILL);
    bob = pty_start(80, 24, bobs_ssh);
    WAIT_UNTIL(shows_one_tank(ann) && shows_one_tank(bob))

    PTY_STEP(bob, "u", "leader, friend")
    PTY_STEP(bob, "t", "[party] Say:")
    pty_type(bob, "back\r");
    WAIT_UNTIL(pty_shows(ann, "[party] bob:"))
}

TEST(a_latecomer_sees_where_someone_is_and_joins_them_from_the_command_line)
{
    const struct site *site = site_start(NULL, NULL);
    struct pty *ann = native(site, "Ann Lee", ARGS("--room", "den"));
    WAIT_UNTIL(pty_shows(ann, "Rules"))

    const json_t *who =
        test_json(process_run(site_ssh(site, "x", NULL, ARGS("who", "--json")))->out);
    assert_int_equal(json_array_size(who), 1);
    assert_string_equal(json_text_at(json_array_get(who, 0), "name"), "Ann Lee");
    assert_string_equal(json_text_at(json_array_get(who, 0), "where"), "lobby");
    assert_string_equal(json_text_at(json_array_get(who, 0), "room"), "den");

    struct pty *bob = pty_start(80, 24, site_ssh(site, "bob", ARGS("-t"), ARGS("join", "Ann Lee")));
    struct pty *cat = native(site, "cat", ARGS("--join", "ann lee"));
    WAIT_UNTIL(pty_shows(ann, "Players 3/") && pty_shows(bob, "Players 3/"))

    PTY_STEP(cat, "/", "Say: /")
    PTY_STEP(cat, "ms\tan\t", "/msg \"Ann Lee\"")
    PTY_STEP(cat, "a secret\r", "to Ann Lee: a")
    WAIT_UNTIL(pty_shows(ann, "[private] cat: a secret"))
    PTY_STEP(cat, "\r", "Say:")
    pty_type(cat, "hello all\r");
    WAIT_UNTIL(pty_shows(bob, "cat: hello all"))
    assert_lacks(pty_screen(bob), "secret");

    assert_int_equal(process_run(ARGS("hulldown", "--join", "a\"b"))->status, 2);
    assert_int_equal(process_run(site_ssh(site, "x", NULL, ARGS("join", "a\"b")))->status, 2);
}

TEST(who_lists_more_people_than_a_page_holds)
{
    struct site *site = test_alloc(sizeof *site);
    site->shardd = shardd_start_for_load(NULL);
    site_start_gateway(site, NULL);
    load_start(site->shardd, ARGS("--rooms", "7", "--seconds", "120"));
    WAIT_UNTIL(json_array_size(shardctl_json(site->shardd, ARGS("players"))) == 42)

    struct process *who = process_run(site_ssh(site, "x", NULL, ARGS("who", "--json")));
    assert_int_equal(json_array_size(test_json(who->out)), 42);
}
