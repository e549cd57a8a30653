/* A replay's timeline in a real terminal. The first release's replay has two kills in each of its
 * two rounds, at 0:03, 0:09, 0:13 and 0:14. */
#include "tests/support/pty.h"

static struct pty *paused_replay(int columns, int rows)
{
    const char *replay = SOURCE_DIR "/tests/fixtures/0.1.0.replay";
    struct pty *pty =
        pty_start(columns, rows, ARGS("NO_COLOR=1", "hulldown", "--ascii", "--replay", replay));
    WAIT_UNTIL(pty_shows(pty, "/0:15"))
    PTY_STEP(pty, " ", "paused")
    PTY_STEP(pty, "\x1b[H", " #---")
    return pty;
}

TEST(keys_jump_between_the_marks_of_a_timeline)
{
    struct pty *pty = paused_replay(80, 24);
    assert_contains(pty_screen(pty), "-x---|---------------x----x-");
    assert_contains(pty_screen(pty), "x kill  | round");
    assert_contains(pty_screen(pty), "Esc Leave");

    PTY_STEP(pty, "n", "0:01/0:15")
    PTY_STEP(pty, "n", "0:07/0:15")
    PTY_STEP(pty, "n", "Round 2")
    PTY_STEP(pty, "p", "0:07/0:15")
}

TEST(a_click_goes_to_the_mark_under_it_or_else_to_that_time)
{
    struct pty *pty = paused_replay(80, 24);
    pty_click(pty, "x---|");
    WAIT_UNTIL(pty_shows(pty, "0:07/0:15"))
    pty_click(pty, "N Next");
    WAIT_UNTIL(pty_shows(pty, "0:10/0:15") && pty_shows(pty, "=x===#"))
    pty_click(pty, "==========x===#");
    WAIT_UNTIL(pty_shows(pty, "=#---------x---|"))
}

TEST(the_smallest_terminal_has_the_timeline_and_its_keys)
{
    struct pty *pty = paused_replay(60, 20);
    assert_contains(pty_screen(pty), "-x--");
    assert_contains(pty_screen(pty), "P Previous  N Next");
}
