/* The graphical client, under Xvfb. */
#include "base/file.h"
#include "tests/support/process.h"
#include "tests/support/pty.h"
#include "tests/support/test.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* Xvfb's picture, in the format of xwd, at 4 bytes a pixel. */
enum {
    WIDTH = 1440,
    HEIGHT = 900,
    FIELD_WIDTH = 1200,
    FIELD_TOP = 50,
    FIELD_BOTTOM = 795,
    INSTRUMENTS_BOTTOM = 850
};

struct tint {
    int count;
    double x;
    double y;
};

static void skip_without_sdl(void)
{
    if (!file_exists(BIN_DIR "/hulldown-gfx")) {
        skip();
    }
}

/* Returns DISPLAY=... */
static const char *start_display(void)
{
    struct process *server =
        process_start(ARGS("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fbdir",
                           test_path(""), "-screen", "0", "1440x900x24"));
    WAIT_UNTIL(strchr(test_read(server->out_path), '\n') != NULL)
    return test_text("DISPLAY=:%ld", strtol(test_read(server->out_path), NULL, 10));
}

static struct process *start_window(const char *display, const struct shardd *shardd,
                                    const char *const *flags)
{
    return process_start(
        args_join(ARGS(display, "SDL_RENDER_DRIVER=software", "SDL_FRAMEBUFFER_ACCELERATION=0",
                       "ASAN_OPTIONS=detect_leaks=0", "TSAN_OPTIONS=report_bugs=0", "hulldown-gfx",
                       shardd->address, "--name", "bob"),
                  flags));
}

static bool is_own_hull(const uint8_t *pixel)
{
    return pixel[2] > 150 && pixel[0] * 5 < pixel[2] * 2 &&
           abs(pixel[1] * 255 - pixel[2] * 0xd7) < 1000;
}

static bool is_enemy_hull(const uint8_t *pixel)
{
    return pixel[2] > 150 && pixel[1] * 2 < pixel[2] && pixel[0] * 2 < pixel[2];
}

static bool is_loaded_tube(const uint8_t *pixel)
{
    return pixel[2] == 0x7f && pixel[1] == 0xe0 && pixel[0] == 0xa8;
}

static bool is_water(const uint8_t *pixel)
{
    return pixel[0] > 64 && pixel[2] < 32;
}

static bool is_ally_hull(const uint8_t *pixel)
{
    return pixel[1] > 150 && pixel[2] * 3 < pixel[1] && pixel[0] * 3 < pixel[1] * 2;
}

static bool is_grass(const uint8_t *pixel)
{
    return pixel[1] > pixel[2] && pixel[2] > pixel[0] && pixel[1] < 128;
}

static bool is_front_line(const uint8_t *pixel)
{
    return pixel[2] > 240 && pixel[1] < 70 && pixel[0] < 60;
}

static bool is_white(const uint8_t *pixel)
{
    return pixel[2] > 250 && pixel[1] > 250 && pixel[0] > 250;
}

static bool is_cursor(const uint8_t *pixel)
{
    return pixel[2] == 0xff && pixel[1] == 0xb3 && pixel[0] == 0x47;
}

/* How many pixels to the left of the side panel are so, and their middle. */
static struct tint find_above(size_t bottom, bool (*is_wanted)(const uint8_t *pixel))
{
    struct error error;
    size_t size;
    uint8_t *file = (uint8_t *)file_read(test_path("Xvfb_screen0"), 8 << 20, &size, &error);
    assert_non_null(file);
    const uint8_t *pixels = file + size - (size_t)WIDTH * HEIGHT * 4;

    struct tint tint = {0};
    for (size_t y = FIELD_TOP; y < bottom; y++) {
        for (size_t x = 0; x < FIELD_WIDTH; x++) {
            if (is_wanted(pixels + (y * WIDTH + x) * 4)) {
                tint.count++;
                tint.x += ((double)x - tint.x) / tint.count;
                tint.y += ((double)y - tint.y) / tint.count;
            }
        }
    }
    free(file);
    return tint;
}

static struct tint find(bool (*is_wanted)(const uint8_t *pixel))
{
    return find_above(INSTRUMENTS_BOTTOM, is_wanted);
}

static bool cursor_is_at(double x, double y)
{
    struct tint cursor = find_above(FIELD_BOTTOM, is_cursor);
    return cursor.count > 100 && hypot(cursor.x - x, cursor.y - y) < 20;
}

/* By its map, at the upper right. The screens that come before it have blue in them too. */
static bool shows_lobby(void)
{
    struct tint water = find(is_water);
    return water.count > 200000 && fabs(water.x - 960) < 100 && fabs(water.y - 350) < 80;
}

/* They have both sea and land on them. */
static bool shows_cards(void)
{
    int grass = find(is_grass).count;
    return find(is_water).count > 50000 && grass > 20000 && grass < 100000;
}

static bool shows_war(void)
{
    return find(is_front_line).count > 1000 && find(is_grass).count < 20000;
}

static void act(const char *display, const char *const *words)
{
    assert_int_equal(process_run(args_join(ARGS(display, "xdotool"), words))->status, 0);
}

/* The vehicle as the shard's replay last had it. */
static struct vehicle recorded_vehicle(const struct shardd *shardd, int index,
                                       struct vehicle *first)
{
    const struct replay *replay = test_verified_replay(
        json_text_at(json_array_get(shardctl_json(shardd, ARGS("matches")), 0), "replay"));
    struct world *frame = test_alloc(world_size(replay->begin.vehicle_count));
    struct record record;
    for (struct replay_cursor cursor = replay->start; replay_next(&cursor, &record);) {
        assert_true(!replay_is_frame(&record) ||
                    replay_read_frame(replay, &record, cursor.tick, frame));
    }
    *first = replay->first_world->vehicles[index];
    return frame->vehicles[index];
}

TEST(a_window_joins_a_terminal_player_and_steers_fires_and_chats_with_real_events)
{
    skip_without_sdl();
    const char *display = start_display();
    const struct shardd *shardd = shardd_start(ARGS("--set", "freeze_time=0"));
    struct pty *owner =
        pty_start(100, 30, ARGS("hulldown", shardd->address, "--name", "alice", "--room", "duel"));
    WAIT_UNTIL(pty_shows(owner, "Players 1/6"))

    struct process *window = start_window(display, shardd, ARGS("--room", "duel"));
    WAIT_UNTIL(pty_shows(owner, "not ready") && shows_lobby())

    /* The first button is Ready. */
    act(display, ARGS("mousemove", "50", "876", "click", "1"));
    WAIT_UNTIL(!pty_shows(owner, "not ready"))
    act(display, ARGS("key", "Return"));
    act(display, ARGS("type", "Good luck?"));
    act(display, ARGS("key", "Return"));
    WAIT_UNTIL(pty_shows(owner, "bob: Good luck?"))

    PTY_STEP(owner, "s", "Round 1")
    WAIT_UNTIL(find(is_water).count > 550000 && find(is_enemy_hull).count > 200)
    struct tint start = find(is_own_hull);
    assert_true(start.count > 200);

    /* Held, and then let go. */
    act(display, ARGS("key", "1", "keydown", "Up"));
    WAIT_UNTIL(fabs(find(is_own_hull).x - start.x) > 15)
    act(display,
        ARGS("keyup", "Up", "key", "x", "keydown", "Left", "sleep", "0.3", "keyup", "Left"));

    WAIT_UNTIL(find(is_loaded_tube).count > 500)
    act(display, ARGS("key", "space"));
    WAIT_UNTIL(find(is_loaded_tube).count == 0)

    /* Chat follows the order, so once that has arrived the order has too. */
    act(display, ARGS("sleep", "0.2", "key", "Return"));
    act(display, ARGS("type", "Away"));
    act(display, ARGS("key", "Return"));
    WAIT_UNTIL(pty_shows(owner, "bob: Away"))

    PTY_STEP(owner, KEY_ESCAPE, "End the match")
    PTY_STEP(owner, "3", "Saved")
    assert_string_equal(
        shardd_sql(shardd,
                   "SELECT name, weapon, shots FROM player_weapons JOIN players ON id = player"),
        "bob|torpedo|1");
    struct vehicle first;
    struct vehicle last = recorded_vehicle(shardd, 1, &first);
    assert_true(angle_between(first.motion.heading, last.motion.heading) < 0 &&
                last.motion.rudder == 0);
    assert_true(point_distance(first.motion.at, last.motion.at) > 10 * UNIT);

    assert_int_equal(process_stop(window, SIGTERM)->status, 0);
    assert_string_equal(window->err, "");
}

TEST(a_click_on_its_card_starts_tanks_where_the_mouse_fires_and_commands)
{
    skip_without_sdl();
    const char *display = start_display();
    const struct shardd *shardd = shardd_start(ARGS("--set", "freeze_time=0"));
    struct process *window = start_window(display, shardd, NULL);

    WAIT_UNTIL(shows_cards())
    act(display, ARGS("mousemove", "900", "260", "click", "1"));
    WAIT_UNTIL(find(is_grass).count > 300000 && find(is_own_hull).count > 800 &&
               find(is_ally_hull).count > 800)

    /* The gun's bar and the machine gun's are green until one of them fires. */
    WAIT_UNTIL(find(is_loaded_tube).count > 3500)
    act(display, ARGS("mousemove", "600", "300", "click", "1"));
    WAIT_UNTIL(find(is_loaded_tube).count < 3000)

    /* The upper arrow beside the speed. */
    struct tint start = find_above(FIELD_BOTTOM, is_own_hull);
    act(display, ARGS("mousemove", "1072", "812", "click", "--repeat", "2", "1"));
    WAIT_UNTIL(fabs(find_above(FIELD_BOTTOM, is_own_hull).x - start.x) > 15)

    /* From the commander's seat the mouse moves a cursor. */
    act(display, ARGS("key", "7"));
    WAIT_UNTIL(find_above(FIELD_BOTTOM, is_cursor).count > 100)
    act(display, ARGS("mousemove", "600", "420"));
    WAIT_UNTIL(cursor_is_at(600, 420))
    act(display, ARGS("mousemove", "560", "340"));
    WAIT_UNTIL(cursor_is_at(560, 340))

    /* The way out is beside Help, whatever room a tip takes. Its second row leaves. */
    act(display, ARGS("mousemove", "1280", "876", "click", "1"));
    WAIT_UNTIL(find_above(FIELD_BOTTOM, is_cursor).count == 0)
    act(display, ARGS("key", "2"));
    WAIT_UNTIL(shows_cards())

    assert_int_equal(process_stop(window, SIGTERM)->status, 0);
    assert_string_equal(window->err, "");
}

static int fighters_in(const struct shardd *shardd, const char *name)
{
    size_t index;
    json_t *region;
    json_t *regions = json_object_get(shardctl_json(shardd, ARGS("war")), "regions");
    json_array_foreach (regions, index, region) {
        if (strcmp(json_text_at(region, "name"), name) == 0) {
            return (int)json_integer_value(json_object_get(region, "players"));
        }
    }
    return -1;
}

TEST(a_click_on_the_wars_map_chooses_the_region_under_it_and_the_next_fights_there)
{
    skip_without_sdl();
    const char *display = start_display();
    const struct shardd *shardd = shardd_start(ARGS("--set", "freeze_time=0"));
    struct process *window = start_window(display, shardd, NULL);

    WAIT_UNTIL(shows_cards())
    act(display, ARGS("mousemove", "1260", "260", "click", "1"));
    WAIT_UNTIL(shows_war())

    /* Ember Sea, away from its name. The white outline moves up to it. */
    double outline_y = find(is_white).y;
    act(display, ARGS("mousemove", "580", "360", "click", "1"));
    WAIT_UNTIL(find(is_white).y < outline_y - 50)
    assert_int_equal(fighters_in(shardd, "Ember Sea"), 0);

    /* The choice of a side dims the map. */
    act(display, ARGS("click", "1"));
    WAIT_UNTIL(find(is_front_line).count == 0)
    act(display, ARGS("key", "Return"));
    WAIT_UNTIL(fighters_in(shardd, "Ember Sea") == 1 && find(is_own_hull).count > 200)

    assert_int_equal(process_stop(window, SIGTERM)->status, 0);
    assert_string_equal(window->err, "");
}

TEST(the_arrows_reach_the_wars_card_as_they_do_the_playlists)
{
    skip_without_sdl();
    const char *display = start_display();
    start_window(display, shardd_start(NULL), NULL);

    WAIT_UNTIL(shows_cards())
    act(display, ARGS("mousemove", "700", "20", "key", "Right", "Right", "Return"));
    WAIT_UNTIL(shows_war())
}

TEST(a_window_with_a_russian_layout_takes_commands_by_place_and_chat_as_typed)
{
    skip_without_sdl();
    const char *display = start_display();
    assert_int_equal(process_run(ARGS(display, "setxkbmap", "ru"))->status, 0);
    const struct shardd *shardd = shardd_start(NULL);
    struct pty *owner =
        pty_start(100, 30, ARGS("hulldown", shardd->address, "--name", "alice", "--room", "duel"));
    WAIT_UNTIL(pty_shows(owner, "Players 1/6"))
    start_window(display, shardd, ARGS("--room", "duel"));
    WAIT_UNTIL(pty_shows(owner, "not ready") && shows_lobby())

    /* By X's key codes: the places of R, and of Q and A between two of Enter. */
    act(display, ARGS("mousemove", "700", "20", "key", "27"));
    WAIT_UNTIL(!pty_shows(owner, "not ready"))
    act(display, ARGS("key", "36", "24", "38", "36"));
    WAIT_UNTIL(pty_shows(owner, "bob: йф"))
}

TEST(without_a_display_it_points_to_the_terminal_client)
{
    skip_without_sdl();
    const struct process *window = process_run(
        ARGS("DISPLAY=", "WAYLAND_DISPLAY=none", "ASAN_OPTIONS=detect_leaks=0", "hulldown-gfx"));
    assert_int_equal(window->status, 1);
    assert_contains(window->err, "Run 'hulldown'");
}
