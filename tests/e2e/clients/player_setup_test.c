/* The terminal client with the keyboards, terminals and home folders that players bring. */
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/pty.h"

#define KITTY_ANSWERS "\x1b[?31u"

static struct shardd *start_shard(void)
{
    return shardd_start(ARGS("--set", "freeze_time=0", "--set", "room_size=2"));
}

/* `before` is the environment, or a program to run the client with. */
static struct pty *start_player(const struct shardd *shardd, const char *const *before)
{
    return pty_start(80, 24,
                     args_join(before, ARGS((BIN_DIR "/hulldown"), shardd->address, "--name",
                                            "alice", "--room", "den")));
}

static struct pty *alone_in_lobby(const char *const *before)
{
    struct pty *pty = start_player(start_shard(), before);
    WAIT_UNTIL(pty_shows(pty, "Players 1/2"))
    return pty;
}

TEST(a_russian_layout_gives_commands_and_chats_as_typed)
{
    struct pty *pty = alone_in_lobby(NULL);
    PTY_STEP(pty, "ы", "Heading")
    pty_type(pty, KEY_UP_ARROW);
    WAIT_UNTIL(pty_number_after(pty, "Speed ") == 30)
    pty_type(pty, "ч");
    WAIT_UNTIL(pty_number_after(pty, "Speed ") == 0)
    PTY_STEP(pty, "\rЙф, ч.\r", "alice: Йф, ч.")
    PTY_STEP(pty, "\x1bOP", "Q Й")

    pty_type(pty, "\x1b[1089;5u");
    assert_int_equal(process_wait(pty->process)->status, 0);
}

TEST(a_saved_binding_to_a_cyrillic_letter_keeps_its_meaning)
{
    assert_int_equal(mkdir(test_path("hulldown"), 0700), 0);
    test_write("hulldown/client.ini", "[keys]\nfaster = ч\n");
    struct pty *pty = alone_in_lobby(ARGS(test_text("XDG_CONFIG_HOME=%s", test_path(""))));
    PTY_STEP(pty, "s", "Heading")
    pty_type(pty, "ч");
    WAIT_UNTIL(pty_number_after(pty, "Speed ") == 30)
}

TEST(alt_edits_by_word_in_a_field_and_does_nothing_elsewhere)
{
    struct pty *pty = alone_in_lobby(NULL);
    PTY_STEP(pty, "\x1bs\rone two three", "Say: one two three")
    PTY_STEP(pty, "\x1b\x7f\033b\x1b\x1b[D\033f!\r", "alice: one! two")
    assert_true(pty_shows(pty, "Players 1/2"));
}

TEST(a_held_key_acts_once)
{
    struct pty *pty = alone_in_lobby(NULL);
    PTY_STEP(pty, KITTY_ANSWERS "\x1b[13u\x1b[13;1:2u\x1b[13;1:3uhello", "Say: hello")
}

static int cursor_column(const struct pty *pty)
{
    VTermPos cursor;
    vterm_state_get_cursorpos(vterm_obtain_state(pty->terminal), &cursor);
    return cursor.col;
}

/* Answers the first query of the cursor position as a terminal that widens both symbols would. */
TEST(a_terminal_with_wide_symbols_gets_ascii_pictures_and_two_cells_for_such_letters)
{
    struct pty *pty = start_player(start_shard(), NULL);
    pty->stalled = true;
    WAIT_UNTIL(pty_unread_bytes(pty) > 0)
    pty_type(pty, "\x1b[1;9R");
    pty->stalled = false;

    WAIT_UNTIL(pty_shows(pty, "Players 1/2"))
    PTY_STEP(pty, "s", "Heading")
    for (const char *at = pty_screen(pty); *at != '\0'; at++) {
        assert_true((uint8_t)*at < 0x80);
    }

    pty_type(pty, "\rд!");
    WAIT_UNTIL(pty_shows(pty, "Say: д") && cursor_column(pty) == (int)strlen(" Say: ..!"))
}

TEST(a_direct_colour_terminal_gets_the_colours_of_the_palette)
{
    const char *entry = test_write("direct.ti", "direct|as xterm-direct,\n"
                                                "\tRGB, colors#0x1000000, pairs#0x10000,\n"
                                                "\tinitc@, ccc@,\n"
                                                "\tsetaf=\\E[38;2;%p1%{65536}%/%d;"
                                                "%p1%{256}%/%{255}%&%d;%p1%{255}%&%dm,\n"
                                                "\tsetab=\\E[48;2;%p1%{65536}%/%d;"
                                                "%p1%{256}%/%{255}%&%d;%p1%{255}%&%dm,\n"
                                                "\tuse=xterm-256color,\n");
    assert_int_equal(process_run(ARGS("tic", "-x", "-o", test_path("terminfo"), entry))->status, 0);

    struct pty *ptys[] = {pty_start(80, 24, ARGS("hulldown")),
                          pty_start(80, 24,
                                    ARGS(test_text("TERMINFO=%s", test_path("terminfo")),
                                         "TERM=direct", "hulldown"))};
    VTermScreenCell cells[2];
    for (int i = 0; i < COUNT_OF(ptys); i++) {
        WAIT_UNTIL(pty_shows(ptys[i], "? Help"))
        VTermScreen *screen = vterm_obtain_screen(ptys[i]->terminal);
        vterm_screen_get_cell(screen, (VTermPos){.row = 23, .col = 1}, &cells[i]);
        vterm_screen_convert_color_to_rgb(screen, &cells[i].fg);
    }

    /* libvterm's palette has other levels than xterm's, by up to this much. */
    const int slack = 45;
    assert_between(cells[1].fg.rgb.red - cells[0].fg.rgb.red, -slack, slack);
    assert_between(cells[1].fg.rgb.green - cells[0].fg.rgb.green, -slack, slack);
    assert_between(cells[1].fg.rgb.blue - cells[0].fg.rgb.blue, -slack, slack);
}

TEST(chat_shows_an_age_and_no_time_of_day)
{
    struct pty *pty = alone_in_lobby(NULL);
    PTY_STEP(pty, "\rhello\r", "now alice: hello")
}

TEST(a_read_only_home_is_named_and_play_goes_on_without_claiming_the_name)
{
    const struct shardd *shardd = start_shard();
    assert_int_equal(mkdir(test_path("ro"), 0500), 0);
    const char *const *environment = ARGS(test_text("XDG_DATA_HOME=%s", test_path("ro/a/b")));
    const char *const *unprivileged = ARGS("setpriv", "--bounding-set=-dac_override");

    struct pty *pty =
        start_player(shardd, args_join(environment, geteuid() == 0 ? unprivileged : NULL));
    WAIT_UNTIL(pty_shows(pty, "can't be saved") && pty_shows(pty, "denied"))
    assert_contains(pty_screen(pty), "folder");
    PTY_STEP(pty, "\r", "Players 1/2")
    PTY_STEP(pty, "s", "Heading")

    const struct process *check =
        process_run(ARGS("hulldown", shardd->address, "--name", "alice", "--check"));
    assert_contains(check->out, "newly registered");
}
