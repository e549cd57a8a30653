/* The terminal client on a real pty, against the real daemon. */
#include <signal.h>
#include <termios.h>

#include "tests/support/pty.h"

static struct pty *player(const struct shardd *shardd, const char *name, const char *const *more)
{
    return pty_start(80, 24, args_join(ARGS("hulldown", shardd->address, "--name", name), more));
}

static struct pty *alone_in_match(const char *const *environment, const char *const *flags)
{
    const struct shardd *shardd =
        shardd_start(ARGS("--set", "freeze_time=0", "--set", "room_size=2"));
    struct pty *pty =
        pty_start(80, 24,
                  args_join(args_join(environment, ARGS("hulldown", shardd->address, "--name",
                                                        "alice", "--room", "den")),
                            flags));
    WAIT_UNTIL(pty_shows(pty, "Players 1/2"))
    PTY_STEP(pty, "s", "Heading")
    return pty;
}

static void assert_restored(struct pty *pty)
{
    struct termios modes;
    process_wait(pty->process);
    WAIT_UNTIL(pty_ever_wrote(pty, "\x1b[<u") && !pty_shows(pty, "? Help"))
    assert_true(pty_ever_wrote(pty, "\x1b[?2004l"));
    assert_int_equal(tcgetattr(pty->fd, &modes), 0);
    assert_int_equal(modes.c_lflag & (ECHO | ICANON), ECHO | ICANON);
}

/* "wins frags deaths" from a player's row of the scoreboard. */
static char *scores_on_screen(struct pty *pty, const char *name)
{
    const char *row = strstr(strstr(pty_screen(pty), "Deaths"), name);
    assert_non_null(row);
    char *end = (char *)row + strlen(name);
    long wins = strtol(end, &end, 10);
    long frags = strtol(end, &end, 10);
    return test_text("%ld|%ld|%ld", wins, frags, strtol(end, &end, 10));
}

TEST(two_players_meet_chat_and_play_a_match_whose_scores_outlive_a_restart)
{
    /* With lanes that meet in the middle, two submarines start with a clear shot at each other. */
    const char *assets = test_copy_assets("assets");
    test_edit("assets/game.ini", "spawn_lane = ", "spawn_lane = 500 ; ");
    test_edit("assets/game.ini", "width = ", "width = 900 ; ");

    struct shardd *shardd = shardd_start(ARGS("--assets", assets, "--set", "rounds=1", "--set",
                                              "freeze_time=1", "--set", "room_size=2"));
    struct pty *alice = player(shardd, "alice", ARGS("--assets", assets));
    struct pty *bob = player(shardd, "Bøb", ARGS("--assets", assets));
    WAIT_UNTIL(pty_shows(alice, "Online: 2") && pty_shows(bob, "Create a room"))
    PTY_STEP(alice, "c", "Name it")
    PTY_STEP(alice, "\r", "Players 1/2")
    WAIT_UNTIL(pty_shows(bob, "alice's room"))
    PTY_STEP(bob, KEY_DOWN_ARROW KEY_DOWN_ARROW "\r", "Players 2/2")

    pty_type(bob, "\rahoj, 世界 %s\r");
    WAIT_UNTIL(pty_shows(alice, "Bøb: ahoj, 世界 %s"))
    pty_type(bob, "r");
    WAIT_UNTIL(pty_shows(alice, "✓ ready"))
    PTY_STEP(alice, "s", "Your tubes are empty")
    PTY_STEP(alice, "\rgood hunting\r", "alice: good hunting")
    WAIT_UNTIL(pty_shows(bob, "alice: good hunting"))

    PTY_STEP(alice, "1", "] TORP 2")
    WAIT_UNTIL(pty_shows(alice, "] TORP     "))
    PTY_STEP(alice, " ", "You sank Bøb")
    WAIT_UNTIL(pty_shows(alice, "You win the match") && pty_shows(alice, "Saved.") &&
               pty_shows(bob, "alice wins the match"))
    assert_string_equal(scores_on_screen(bob, "alice"), "1|1|0");
    assert_string_equal(scores_on_screen(bob, "Bøb"), "0|0|1");

    assert_int_equal(process_stop(shardd->process, SIGTERM)->status, 0);
    WAIT_UNTIL(pty_shows(alice, "shutting down"))
    shardd = shardd_start(NULL);
    for (int i = 0; i < 2; i++) {
        const char *name = i == 0 ? "alice" : "Bøb";
        const json_t *stats = shardctl_json(shardd, ARGS("stats", name));
        const char *expected = i == 0 ? "1|1|0" : "0|0|1";
        assert_string_equal(test_text("%d|%d|%d", (int)json_int_at(stats, "wins"),
                                      (int)json_int_at(stats, "frags"),
                                      (int)json_int_at(stats, "deaths")),
                            expected);
        assert_string_equal(
            shardd_sql(
                shardd,
                test_text("SELECT wins, frags, deaths FROM player_stats WHERE name = '%s'", name)),
            expected);
    }
}

TEST(a_replay_plays_without_any_assets)
{
    const char *replay = SOURCE_DIR "/tests/fixtures/0.1.0.replay";
    struct pty *pty =
        pty_start(80, 24, ARGS("hulldown", "--assets", test_path("none"), "--replay", replay));
    WAIT_UNTIL(pty_shows(pty, "0:01/0:1"))
    pty_type(pty, "\x03");
    assert_restored(pty);
}

TEST(practice_in_a_tank_leads_from_the_menu_to_a_battle)
{
    struct pty *pty = pty_start(80, 24, ARGS(test_text("TMPDIR=%s", test_path("")), "hulldown"));
    WAIT_UNTIL(pty_shows(pty, "Practice in a tank"))
    PTY_STEP(pty, KEY_DOWN_ARROW KEY_DOWN_ARROW KEY_DOWN_ARROW "\r", "Choose a spawn point")
    PTY_STEP(pty, " ", "Choose your crew's vehicle")
    PTY_STEP(pty, "\r", "Press B")
    PTY_STEP(pty, "b", "Fill every empty place")
    PTY_STEP(pty, "4", "Press S to start")
    PTY_STEP(pty, "s", "conquest")
    WAIT_UNTIL(pty_shows(pty, "Heading"))
    pty_type(pty, "\x03");
    assert_restored(pty);
}

TEST(practice_runs_a_private_shard_that_goes_when_the_player_does)
{
    struct pty *pty = pty_start(80, 24, ARGS(test_text("TMPDIR=%s", test_path("")), "hulldown"));
    WAIT_UNTIL(pty_shows(pty, "Practice against bots"))
    PTY_STEP(pty, KEY_DOWN_ARROW KEY_DOWN_ARROW "\r", "Players 4/6")
    PTY_STEP(pty, "s", "Round 1/5")
    PTY_STEP(pty, "p", "Paused")
    pty_type(pty, "p");
    WAIT_UNTIL(!pty_shows(pty, "Paused"))
    PTY_STEP(pty, "\t", "Deaths")
    PTY_STEP(pty, "?", "Aft tube")
    pty_type(pty, "\x03");
    assert_restored(pty);
    assert_int_equal(pty->process->status, 0);
    assert_lacks(process_run(ARGS("ls", test_path("")))->out, "practice");
}

TEST(one_choice_fills_a_room_with_bots)
{
    const struct shardd *shardd = shardd_start(NULL);
    struct pty *pty = player(shardd, "alice", NULL);
    WAIT_UNTIL(pty_shows(pty, "Create a room"))
    PTY_STEP(pty, "c\r", "Players 1/6")
    PTY_STEP(pty, "b5", "Players 6/6")
}

TEST(a_loaded_tube_is_announced_even_to_one_who_has_not_moved)
{
    struct pty *pty = alone_in_match(NULL, NULL);
    WAIT_UNTIL(pty_shows(pty, "Your tubes are empty"))
    PTY_STEP(pty, "1", "get under way")
    WAIT_UNTIL(pty_shows(pty, "Loaded. Put the dotted line"))
}

TEST(a_match_between_teams_is_won_by_a_team)
{
    const struct shardd *shardd = shardd_start(
        ARGS("--set", "freeze_time=0", "--set", "rounds=1", "--set", "time_per_round=1"));
    struct pty *pty = player(shardd, "alice", ARGS("--room", "den"));
    WAIT_UNTIL(pty_shows(pty, "Players 1/6"))
    PTY_STEP(pty, KEY_DOWN_ARROW KEY_DOWN_ARROW KEY_DOWN_ARROW KEY_RIGHT_ARROW, "Friendly fire")
    PTY_STEP(pty, "s", "Your team, A, wins the match")
}

TEST(steering_works_with_either_arrow_mode_and_with_key_releases)
{
    struct pty *pty = alone_in_match(NULL, NULL);
    PTY_STEP(pty, "\x1bOD", "Heading 083")
    PTY_STEP(pty, "\x1b[1;2C", "Heading 128")

    pty_type(pty, "\x1b[?3u" KEY_RIGHT_ARROW);
    WAIT_UNTIL(pty_shows(pty, ">>>") && pty_number_after(pty, "Heading ") > 180)
    pty_type(pty, "\x1b[1;1:3C");
    WAIT_UNTIL(!pty_shows(pty, ">>>"))
}

TEST(any_resize_redraws_and_keeps_the_seat)
{
    static const int sizes[][2] = {{1, 1}, {500, 200}, {59, 24}, {60, 20}, {2, 300}, {131, 33}};
    struct pty *pty = alone_in_match(NULL, NULL);
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        size_t written = pty->output.size;
        pty_type(pty, i % 2 == 0 ? "?" : "\t");
        pty_resize(pty, sizes[i][0], sizes[i][1]);
        WAIT_UNTIL(pty->output.size > written)
    }
    pty_resize(pty, 40, 10);
    WAIT_UNTIL(pty_shows(pty, "Too small"))
    pty_resize(pty, 100, 30);
    WAIT_UNTIL(pty_shows(pty, "Round 1/5"))
}

TEST(odd_terminals_and_locales_still_play)
{
    const struct shardd *shardd = shardd_start(NULL);
    static const char *const settings[] = {"TERM=never-heard-of-it", "TERM=vt100", "TERM=linux",
                                           "LANG=xx_YY.UTF-8",       "LANG=C",     "LANG="};
    for (int i = 0; i < COUNT_OF(settings); i++) {
        struct pty *pty = pty_start(
            i == 0 ? 0 : 80, i == 0 ? 0 : 24,
            ARGS(settings[i], "hulldown", shardd->address, "--name", test_text("p%d", i)));
        bool is_ascii =
            strcmp(settings[i], "LANG=C") == 0 || strcmp(settings[i], "TERM=linux") == 0;
        WAIT_UNTIL(pty_shows(pty, "Shard chat") && pty_shows(pty, "? Help") &&
                   pty_shows(pty, "╭") != is_ascii)
    }
}

TEST(ascii_without_colour_puts_nothing_else_on_the_screen)
{
    struct pty *pty = alone_in_match(ARGS("NO_COLOR=1"), ARGS("--ascii"));
    PTY_STEP(pty, "\rnaïve 日本\r", "alice: naive ??")
    assert_contains(pty_screen(pty), "@");
    assert_contains(pty_screen(pty), "[>>]");
    assert_false(pty_ever_wrote(pty, "38;5;") || pty_ever_wrote(pty, "\x1b[33m"));
    for (size_t i = 0; i < pty->output.size; i++) {
        assert_true(pty->output.bytes[i] < 0x80);
    }
}

TEST(a_paste_goes_into_the_chat_line_and_triggers_nothing)
{
    struct pty *pty = alone_in_match(NULL, NULL);
    PTY_STEP(pty, "\x1b[200~1 a\rq?\x1b[201~", "Say: 1 a q?")
    pty_type(pty, KEY_ESCAPE);
    WAIT_UNTIL(!pty_shows(pty, "Say:"))
    PTY_STEP(pty, "a 123 unbracketed", "Say: a 123 unbracketed")
    assert_contains(pty_screen(pty), "[▶▶] empty");
}

TEST(without_a_usable_terminal_it_says_what_to_type)
{
    const struct process *piped = process_run(ARGS("hulldown"));
    assert_int_equal(piped->status, 1);
    assert_contains(piped->err, "--check");

    struct pty *dumb = pty_start(200, 24, ARGS("TERM=dumb", "hulldown"));
    WAIT_UNTIL(pty_shows(dumb, "needs a terminal"))
    assert_false(pty_ever_wrote(dumb, "\x1b"));
}

TEST(the_terminal_is_restored_after_a_signal_or_a_lost_shard)
{
    static const int signals[] = {SIGTERM, SIGINT, SIGABRT, 0};
    struct shardd *shardd = shardd_start(NULL);
    for (int i = 0; i < COUNT_OF(signals); i++) {
        struct pty *pty = player(shardd, "alice", NULL);
        WAIT_UNTIL(pty_shows(pty, "Rooms"))
        if (signals[i] != 0) {
            kill(pty->process->pid, signals[i]);
        } else {
            process_stop(shardd->process, SIGTERM);
            WAIT_UNTIL(pty_shows(pty, "Ctrl-C quits"))
            pty_type(pty, "\x03");
        }
        assert_restored(pty);
    }
}

TEST(a_terminal_that_stops_reading_gets_no_queue_of_frames_and_keeps_its_seat)
{
    struct pty *pty = alone_in_match(NULL, NULL);
    const struct shardd shardd = {.data = test_path("shard")};
    pty_type(pty, KEY_UP_ARROW);
    pty->stalled = true;

    int64_t tick = json_int_at(json_array_get(shardctl_json(&shardd, ARGS("rooms")), 0), "tick");
    WAIT_UNTIL(json_int_at(json_array_get(shardctl_json(&shardd, ARGS("rooms")), 0), "tick") >
               tick + 75)
    assert_between(pty_unread_bytes(pty), 1, 3000);
    pty->stalled = false;
    WAIT_UNTIL(pty_number_after(pty, "Speed ") == 30)
}

TEST(a_closed_terminal_holds_the_seat_for_the_next_one)
{
    const struct shardd *shardd = shardd_start(ARGS("--set", "quick_wait=0"));
    struct pty *first = player(shardd, "alice", ARGS("--quick"));
    WAIT_UNTIL(pty_shows(first, "Round 1/5"))
    pty_hang_up(first);
    WAIT_UNTIL(json_int_at(shardctl_json(shardd, ARGS("status")), "seats_held") == 1)

    struct pty *second = player(shardd, "alice", NULL);
    WAIT_UNTIL(pty_shows(second, "/5  Hunt"))
}

TEST(a_rebound_key_works_and_is_remembered)
{
    struct pty *pty = pty_start(80, 24, ARGS("hulldown"));
    WAIT_UNTIL(pty_shows(pty, "Options"))
    PTY_STEP(pty, KEY_UP_ARROW KEY_UP_ARROW "\r", "Keys...")
    PTY_STEP(pty, KEY_UP_ARROW "\r", "Faster")
    PTY_STEP(pty, "\r", "Press a key")
    PTY_STEP(pty, "w", "  W ")
    pty_type(pty, "\x03");
    process_wait(pty->process);

    pty = alone_in_match(NULL, NULL);
    pty_type(pty, "w");
    WAIT_UNTIL(pty_number_after(pty, "Speed ") == 30)
}

TEST(a_refused_name_leads_to_a_prompt_and_a_link_code_opens_it)
{
    const struct shardd *shardd = shardd_start(NULL);
    struct pty *home = player(shardd, "alice", NULL);
    WAIT_UNTIL(pty_shows(home, "Rooms"))
    PTY_STEP(home, "k", "Your code is ")
    const char *code =
        test_text("%.11s", strstr(pty_screen(home), "Your code is ") + strlen("Your code is "));

    struct pty *away = pty_start(80, 24,
                                 ARGS(test_text("XDG_DATA_HOME=%s", test_path("away")), "hulldown",
                                      shardd->address, "--name", "a%b"));
    WAIT_UNTIL(pty_shows(away, "That name is not valid"))
    PTY_STEP(away, "n", "Your name")
    PTY_STEP(away,
             "\x15"
             "alice\r",
             "claimed by another key")
    PTY_STEP(away, "c", "Link code")
    PTY_STEP(away, test_text("%s\r", code), "Rooms")
    WAIT_UNTIL(pty_shows(home, "alice is disconnected"))
}
