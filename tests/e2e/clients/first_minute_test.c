/* From the first screen to steering, with the real programs. */
#include "tests/support/pty.h"
#include "tests/support/site.h"

static struct pty *at_first_screen(const char *const *arguments)
{
    struct pty *pty = pty_start(80, 24, arguments);
    WAIT_UNTIL(pty_shows(pty, "Hunt") && pty_shows(pty, "Brawl") && pty_shows(pty, "Tanks"))
    return pty;
}

static struct pty *arrive(const struct shardd *shardd, const char *name)
{
    return at_first_screen(ARGS("hulldown", shardd->address, "--name", name));
}

static int count_players(const struct shardd *shardd, const char *playlist)
{
    const json_t *rooms = shardctl_json(shardd, ARGS("rooms"));
    int count = 0;
    for (size_t i = 0; i < json_array_size(rooms); i++) {
        const json_t *room = json_array_get(rooms, i);
        if (strcmp(json_text_at(room, "playlist"), playlist) == 0) {
            count += (int)json_int_at(room, "players");
        }
    }
    return count;
}

TEST(one_key_leads_from_ssh_to_steering_a_tank)
{
    const struct site *site = site_start(NULL, NULL);
    struct pty *pty = at_first_screen(site_ssh(site, "alice", ARGS("-t"), NULL));
    PTY_STEP(pty, "3", "Heading")
    assert_int_equal(count_players(site->shardd, "tanks"), 1);

    pty_type(pty, KEY_UP_ARROW);
    WAIT_UNTIL(pty_number_after(pty, "Speed ") > 0)
}

TEST(a_click_on_a_playlist_enters_it)
{
    const struct shardd *shardd = shardd_start(NULL);
    struct pty *pty = arrive(shardd, "alice");
    pty_click(pty, "Tanks");
    WAIT_UNTIL(pty_shows(pty, "Heading"))
    assert_int_equal(count_players(shardd, "tanks"), 1);
}

TEST(enter_goes_where_the_people_are_or_else_to_brawl)
{
    const struct site *site = site_start(NULL, NULL);
    struct pty *alice = arrive(site->shardd, "alice");
    PTY_STEP(alice, "\r", "Heading")
    assert_int_equal(count_players(site->shardd, "brawl"), 1);

    pty_start(80, 24, site_ssh(site, "bob", ARGS("-t"), ARGS("quick", "tanks")));
    pty_start(80, 24,
              ARGS("hulldown", site->shardd->address, "--name", "cat", "--playlist", "tanks"));
    struct pty *dan = arrive(site->shardd, "dan");
    WAIT_UNTIL(pty_shows(dan, "2 playing"))
    PTY_STEP(dan, "\r", "Heading")
    assert_int_equal(count_players(site->shardd, "tanks"), 3);
}

TEST(the_load_generator_plays_a_playlist_and_conquest_in_both_theatres)
{
    const struct shardd *shardd = shardd_start_for_load(NULL);
    const char *const *const choices[] = {
        ARGS("--playlist", "tanks", "--prefix", "quick"),
        ARGS("--mode", "conquest", "--theatre", "sea", "--prefix", "sea"),
        ARGS("--mode", "conquest", "--theatre", "land", "--prefix", "land")};
    struct process *loads[COUNT_OF(choices)];
    for (int i = 0; i < COUNT_OF(choices); i++) {
        loads[i] =
            load_start(shardd, args_join(choices[i], ARGS("--rooms", "2", "--seconds", "3")));
    }

    for (int i = 0; i < COUNT_OF(choices); i++) {
        assert_int_equal(json_int_at(load_figures(loads[i]), "joined"), 12);
    }
    WAIT_UNTIL(
        strcmp(shardd_sql(shardd, "SELECT count(*) FROM player_stats WHERE rounds > 0"), "36") == 0)
}
