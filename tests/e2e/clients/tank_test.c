/* Crews, mods and large rooms, with the real programs. */
#include "tests/support/pty.h"
#include "tests/support/site.h"

static struct pty *in_room(const struct shardd *shardd, const char *name, const char *const *more)
{
    struct pty *pty = pty_start(
        100, 30,
        args_join(ARGS("hulldown", shardd->address, "--name", name, "--room", "den"), more));
    WAIT_UNTIL(pty_shows(pty, "Rules") || pty_shows(pty, "assets differ"))
    return pty;
}

static void go_ashore(struct pty *owner)
{
    pty_type(owner, KEY_DOWN_ARROW KEY_DOWN_ARROW KEY_RIGHT_ARROW);
    WAIT_UNTIL(pty_shows(owner, "Crews"));
}

TEST(three_players_crew_one_tank_swap_seats_fight_a_bot_crew_and_all_get_the_frag)
{
    /* The bots' tank stands straight ahead, all but still, and one shell wrecks it. */
    const char *assets = test_copy_assets("assets");
    const char *rows = "...........\n...........\n...........\n...........\n";
    test_write("assets/maps/a-range.txt",
               test_text("[map]\nname = Range\n[tiles]\n%s.A.......B.\n%s", rows, rows));
    test_edit("assets/vehicles/zephyr-2-medium.ini", "top_speed = ", "top_speed = 1 ; ");
    test_edit("assets/vehicles/zephyr-2-medium.ini", "hit_points = ", "hit_points = 10 ; ");
    test_edit("assets/vehicles/granite-2-medium.ini", "hit_points = ", "hit_points = 9000 ; ");

    struct shardd *shardd =
        shardd_start(ARGS("--assets", assets, "--set", "rounds=1", "--set", "freeze_time=0"));
    struct pty *ann = in_room(shardd, "ann", ARGS("--assets", assets));
    go_ashore(ann);
    PTY_STEP(ann, "\tf", "Your faction")
    PTY_STEP(ann, "1 ", "Bison medium")
    struct pty *bob = in_room(shardd, "bob", ARGS("--assets", assets));
    PTY_STEP(bob, " ", "That crew is not ready")
    PTY_STEP(ann, "2", "open")
    PTY_STEP(bob, " ", "Gunner    bob")
    struct pty *cat = in_room(shardd, "cat", ARGS("--assets", assets));
    PTY_STEP(cat, " ", "Commander cat")

    pty_type(cat, "5");
    WAIT_UNTIL(pty_shows(ann, "cat asks for your seat"))
    pty_type(ann, "n");
    WAIT_UNTIL(pty_shows(cat, "keeping that seat"))
    pty_type(bob, "7");
    WAIT_UNTIL(pty_shows(cat, "bob asks for your seat"))
    WAIT_UNTIL(pty_shows(bob, "has lapsed") && !pty_shows(cat, "asks for"))
    assert_contains(pty_screen(bob), "Gunner    bob");

    pty_type(ann, KEY_DOWN_ARROW);
    for (int bots = 1; bots <= 3; bots++) {
        const char *count = test_text("Crews (%d here)", 3 + bots);
        PTY_STEP(ann, "b1", count)
    }
    pty_type(ann, "s1");
    WAIT_UNTIL(pty_shows(cat, "Enemies in sight: 1") && pty_shows(bob, "Turret"))

    pty_type(cat, "6");
    WAIT_UNTIL(pty_shows(bob, "cat asks for your seat"))
    PTY_STEP(bob, "y", "Mark the nearest enemy")
    WAIT_UNTIL(pty_shows(cat, "] AP    ") && pty_shows(cat, "Gunner     cat"))
    pty_type(cat, " ");
    WAIT_UNTIL(pty_shows(ann, "Saved."))
    WAIT_UNTIL(pty_shows(ann, "Your crew wins the match") && pty_shows(cat, "Your crew wins"))
    assert_string_equal(
        shardd_sql(shardd, "SELECT name, wins, frags, deaths FROM player_stats ORDER BY name"),
        "ann|1|1|0\nbob|1|1|0\ncat|1|1|0");
}

TEST(the_lobby_leads_a_lone_owner_to_a_full_tank_battle)
{
    const struct shardd *shardd = shardd_start(NULL);
    struct pty *pty = in_room(shardd, "ann", NULL);
    pty_resize(pty, 80, 24);
    go_ashore(pty);
    PTY_STEP(pty, "\tb", "Add a bot")
    assert_lacks(pty_screen(pty), "Fill every");
    PTY_STEP(pty, KEY_ESCAPE, "Space Join")
    WAIT_UNTIL(!pty_shows(pty, "Add a bot") && pty_shows(pty, "Esc Leave"))

    PTY_STEP(pty, " ", "Choose your crew's vehicle")
    WAIT_UNTIL(pty_shows(pty, "Space on your point chooses a vehicle"))
    PTY_STEP(pty, "2", "press B for bots")
    PTY_STEP(pty, "b1", "No enemy yet")
    PTY_STEP(pty, "b4", "Crews (18 here)")
    WAIT_UNTIL(pty_shows(pty, "Press S to start"))
}

TEST(filling_more_seats_than_a_room_holds_says_why_it_stops)
{
    struct pty *pty = in_room(shardd_start(NULL), "ann", NULL);
    go_ashore(pty);
    PTY_STEP(pty, KEY_DOWN_ARROW KEY_RIGHT_ARROW, "River town")
    PTY_STEP(pty, KEY_RIGHT_ARROW, "The great steppe")
    PTY_STEP(pty, "\t ", "Choose your crew's vehicle")
    PTY_STEP(pty, "2", "press B for bots")
    PTY_STEP(pty, "b4", "A room holds 64")
}

static struct pty *alone_in_tank(const char *const *environment)
{
    const struct shardd *shardd = shardd_start(ARGS("--set", "freeze_time=0"));
    struct pty *pty = pty_start(80, 24,
                                args_join(environment, ARGS("hulldown", shardd->address, "--name",
                                                            "Annabel Lee", "--room", "den")));
    WAIT_UNTIL(pty_shows(pty, "Rules"))
    go_ashore(pty);
    PTY_STEP(pty, "\t ", "Choose your crew's vehicle")
    PTY_STEP(pty, "2", "open")
    PTY_STEP(pty, "s", "Heading")
    return pty;
}

TEST(each_seat_is_taught_whatever_was_learnt_in_another)
{
    struct pty *pty = alone_in_tank(NULL);
    WAIT_UNTIL(pty_shows(pty, "Press Up to get under way"))
    PTY_STEP(pty, " " KEY_UP_ARROW, "Left and Right to turn")
    PTY_STEP(pty, KEY_LEFT_ARROW, "A weapon has nobody at it. 6 takes that seat, and 5")
    PTY_STEP(pty, "6", "turn your turret")
    PTY_STEP(pty, "7", "You see farthest")
    PTY_STEP(pty, " ", "Esc Menu")
}

TEST(help_lists_only_the_keys_of_the_seat)
{
    struct pty *pty = alone_in_tank(NULL);
    PTY_STEP(pty, "?", "Seat: Gunner")
    WAIT_UNTIL(pty_shows(pty, "All stop") && pty_shows(pty, "a barrel"))
    assert_lacks(pty_screen(pty), "Load");

    PTY_STEP(pty, "x6", "Turret")
    PTY_STEP(pty, "?", "Turret left")
    WAIT_UNTIL(pty_shows(pty, "Load: ") && pty_shows(pty, "Seat: Driver"))
    assert_lacks(pty_screen(pty), "All stop");
}

static int count_on_screen(struct pty *pty, char character)
{
    int count = 0;
    for (const char *at = pty_screen(pty); *at != '\0'; at++) {
        count += *at == character;
    }
    return count;
}

TEST(what_is_out_of_sight_is_shaded_and_a_commander_sees_more)
{
    struct pty *pty = alone_in_tank(ARGS("NO_COLOR=1"));
    WAIT_UNTIL(pty_shows(pty, "get under way"))
    int unseen_by_driver = count_on_screen(pty, '`');
    assert_true(unseen_by_driver > 10);

    PTY_STEP(pty, "7", "You see farthest")
    WAIT_UNTIL(count_on_screen(pty, '`') < unseen_by_driver)
}

TEST(the_crew_panel_has_whole_names_at_80_columns)
{
    struct pty *pty = alone_in_tank(NULL);
    WAIT_UNTIL(pty_shows(pty, "7 Commander") && pty_shows(pty, "  Annabel Lee"))
}

TEST(without_colour_a_forest_looks_unlike_a_wall)
{
    struct pty *pty = alone_in_tank(ARGS("NO_COLOR=1", "LANG=C"));
    WAIT_UNTIL(count_on_screen(pty, '"') > 30 && pty_shows(pty, "#####"))
}

/* Writes out each code block of the modding page that has a file's name above it. */
static int follow_modding_page(void)
{
    int files = 0;
    for (const char *at = test_read(SOURCE_DIR "/docs/modding.md");
         (at = strstr(at, "`\n\n```\n")) != NULL; files++) {
        const char *name = at;
        while (name[-1] != '`') {
            name--;
        }
        const char *path = test_text("assets/%.*s", (int)(at - name), name);
        at += strlen("`\n\n```\n");
        test_write(path, test_text("%.*s", (int)(strstr(at, "```") - at), at));
    }
    return files;
}

TEST(the_modding_example_adds_a_tank_and_a_map_that_clients_download_and_play)
{
    const char *assets = test_copy_assets("assets");
    assert_int_equal(follow_modding_page(), 2);
    assert_int_equal(process_run(ARGS("shardd", "--assets", assets, "--check"))->status, 0);

    struct site *site = site_start(ARGS("--assets", assets), NULL);
    struct pty *pty = in_room(site->shardd, "alice", NULL);
    WAIT_UNTIL(pty_shows(pty, "vehicles/hornet.ini") && pty_shows(pty, "maps/yard.txt"))
    PTY_STEP(pty, "d", "Rules")
    go_ashore(pty);
    PTY_STEP(pty, KEY_DOWN_ARROW KEY_RIGHT_ARROW, "River town")
    PTY_STEP(pty, KEY_RIGHT_ARROW, "The great steppe")
    PTY_STEP(pty, KEY_RIGHT_ARROW, "The yard")
    PTY_STEP(pty, "\tf", "Your faction")
    PTY_STEP(pty, "2 ", "1 Hornet")
    PTY_STEP(pty, "1", "open")

    struct pty *remote = pty_start(100, 30, site_ssh(site, "bob", ARGS("-t"), ARGS("room", "den")));
    WAIT_UNTIL(pty_shows(remote, "Hornet"))
    PTY_STEP(remote, " r", "✓ ready")
    WAIT_UNTIL(pty_shows(pty, "✓ ready"))
    PTY_STEP(pty, "s", "HP 70")
    pty_type(pty, KEY_UP_ARROW);
    WAIT_UNTIL(pty_shows(remote, "at 27"))

    assert_int_equal(
        process_run(ARGS("hulldown", site->shardd->address, "--name", "cached", "--check"))->status,
        0);
    const char *const *elsewhere =
        ARGS(test_text("XDG_CACHE_HOME=%s", test_path("other")), "hulldown", site->shardd->address,
             "--name", "fresh", "--check");
    assert_int_equal(process_run(elsewhere)->status, 1);
    assert_int_equal(process_run(args_join(elsewhere, ARGS("--fetch-assets")))->status, 0);
}

TEST(sixty_four_players_on_land_drop_nobody_within_4_kb_a_second_each)
{
    const struct shardd *shardd =
        shardd_start(ARGS("--set", "max_per_address=0", "--set", "freeze_time=0"));
    const struct process *load =
        process_run(ARGS("hulldown-load", shardd->address, "--theatre", "land", "--rooms", "1",
                         "--players", "64", "--seconds", "5", "--json"));
    assert_string_equal(load->err, "");
    assert_int_equal(json_int_at(test_json(load->out), "rounds_saved"), 64);
    assert_between(json_number_at(test_json(load->out), "down_bytes_per_player_s"), 300, 4000);
}
