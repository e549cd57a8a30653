/* A program on a real pty, with libvterm as its terminal, so that tests read what a person would.
 */
#pragma once

#include <vterm.h>

#include "base/buffer.h"
#include "tests/support/process.h"

#define KEY_UP_ARROW "\x1b[A"
#define KEY_DOWN_ARROW "\x1b[B"
#define KEY_RIGHT_ARROW "\x1b[C"
#define KEY_LEFT_ARROW "\x1b[D"
#define KEY_ESCAPE "\x1b"
#define KEY_CTRL_N "\x0e"
#define KEY_CTRL_Y "\x19"

struct pty {
    struct pty *next;
    struct process *process;
    int fd;
    VTerm *terminal;
    bool stalled; /* set to stop reading, like a phone that has gone to sleep */
    bool closed;
    struct buffer output; /* every byte so far */
    size_t shown;
    struct buffer screen;
};

/* TERM and LANG are those of a common terminal, unless the arguments set them. */
struct pty *pty_start(int columns, int rows, const char *const *arguments);
void pty_resize(struct pty *pty, int columns, int rows);
void pty_type(struct pty *pty, const char *keys);

/* Presses and releases the left button on some text, which must be on the screen. */
void pty_click(struct pty *pty, const char *text);

/* The same, once the text has appeared. */
void pty_await_and_click(struct pty *pty, const char *text);

/* Closes the terminal under the program. */
void pty_hang_up(struct pty *pty);

/* Lasts until the next call. */
const char *pty_screen(struct pty *pty);

static inline bool pty_shows(struct pty *pty, const char *text)
{
    return strstr(pty_screen(pty), text) != NULL;
}

/* The colour behind some text, which must be on the screen, as 0xRRGGBB. */
int pty_ground_of(struct pty *pty, const char *text);

int pty_unread_bytes(const struct pty *pty);
bool pty_ever_wrote(const struct pty *pty, const char *bytes);

/* The number after a label on the screen, or -1000. */
int pty_number_after(struct pty *pty, const char *label);

/* Types, and waits until the screen shows the text. */
#define PTY_STEP(pty, keys, text) \
    pty_type(pty, keys);          \
    WAIT_UNTIL(pty_shows(pty, text))

/* For process.c. */
void pty_read_all(int wait_ms);
void pty_print_all(void);
