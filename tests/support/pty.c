#include "tests/support/pty.h"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <unistd.h>
#include <utf8proc.h>

#include "base/clock.h"

enum {
    MAX_PTYS = 128
};

static struct pty *open_ptys;

static void close_pty(void *thing)
{
    struct pty *pty = thing;
    open_ptys = pty->next;
    pty_hang_up(pty);
    vterm_free(pty->terminal);
    buffer_release(&pty->output);
    buffer_release(&pty->screen);
}

static void answer(const char *bytes, size_t size, void *context)
{
    const struct pty *pty = context;
    if (!pty->closed && write(pty->fd, bytes, size) < 0) {
        return; /* the program has gone */
    }
}

struct pty *pty_start(int columns, int rows, const char *const *arguments)
{
    struct pty *pty = test_alloc(sizeof *pty);
    arguments =
        args_join(ARGS("TERM=xterm-256color", "LANG=C.UTF-8", "LC_ALL=", "LC_CTYPE=", "NO_COLOR="),
                  arguments);
    pid_t pid = forkpty(
        &pty->fd, NULL, NULL,
        &(struct winsize){.ws_row = (unsigned short)rows, .ws_col = (unsigned short)columns});
    if (pid == 0) {
        process_exec(arguments);
    }

    fcntl(pty->fd, F_SETFD, FD_CLOEXEC);
    pty->process = process_adopt(pid);
    pty->terminal = vterm_new(rows > 0 ? rows : 24, columns > 0 ? columns : 80);
    vterm_set_utf8(pty->terminal, 1);
    vterm_output_set_callback(pty->terminal, answer, pty);
    vterm_screen_enable_altscreen(vterm_obtain_screen(pty->terminal), 1);
    vterm_screen_reset(vterm_obtain_screen(pty->terminal), 1);

    pty->next = open_ptys;
    open_ptys = pty;
    test_defer(close_pty, pty);
    return pty;
}

void pty_resize(struct pty *pty, int columns, int rows)
{
    /* libvterm can't hold a wide character in one column, and need not for this. */
    vterm_set_size(pty->terminal, MAX(rows, 4), MAX(columns, 4));
    ioctl(pty->fd, TIOCSWINSZ,
          &(struct winsize){.ws_row = (unsigned short)rows, .ws_col = (unsigned short)columns});
}

void pty_type(struct pty *pty, const char *keys)
{
    assert_int_equal(write(pty->fd, keys, strlen(keys)), strlen(keys));
}

void pty_hang_up(struct pty *pty)
{
    if (pty->fd >= 0) {
        close(pty->fd);
    }
    pty->fd = -1;
    pty->closed = true;
}

static void read_some(struct pty *pty)
{
    char bytes[65536];
    ssize_t size = read(pty->fd, bytes, sizeof bytes);
    pty->closed = size <= 0;
    if (size > 0) {
        buffer_append(&pty->output, bytes, (size_t)size);

        /* libvterm loses a character that is split between two writes, so only whole ones go in. */
        size_t end = pty->output.size;
        for (size_t back = 1; back <= 3 && back <= pty->output.size; back++) {
            if ((size_t)utf8proc_utf8class[pty->output.bytes[pty->output.size - back]] > back) {
                end = pty->output.size - back;
            }
        }
        vterm_input_write(pty->terminal, (const char *)pty->output.bytes + pty->shown,
                          end - pty->shown);
        pty->shown = end;
    }
}

void pty_read_all(int wait_ms)
{
    for (int64_t until_ms = clock_now_ms() + wait_ms; clock_now_ms() < until_ms;) {
        struct pollfd sources[MAX_PTYS];
        nfds_t count = 0;
        for (const struct pty *pty = open_ptys; pty != NULL; pty = pty->next) {
            sources[count++] = (struct pollfd){pty->stalled || pty->closed ? -1 : pty->fd, POLLIN};
        }
        poll(sources, count, clock_timeout_ms(until_ms));

        count = 0;
        for (struct pty *pty = open_ptys; pty != NULL; pty = pty->next) {
            if (sources[count++].revents != 0) {
                read_some(pty);
            }
        }
    }
}

const char *pty_screen(struct pty *pty)
{
    int rows;
    int columns;
    vterm_get_size(pty->terminal, &rows, &columns);
    pty->screen.size = 0;

    for (VTermPos at = {0, 0}; at.row < rows; at.row++) {
        VTermScreenCell cell;
        for (at.col = 0; at.col < columns; at.col += MAX(cell.width, 1)) {
            vterm_screen_get_cell(vterm_obtain_screen(pty->terminal), at, &cell);
            for (int i = 0; i < VTERM_MAX_CHARS_PER_CELL && (i == 0 || cell.chars[i] != 0); i++) {
                uint8_t bytes[4];
                bool is_blank = cell.chars[0] == 0 || cell.chars[0] > 0x10FFFF;
                buffer_append(
                    &pty->screen, bytes,
                    (size_t)utf8proc_encode_char(is_blank ? ' ' : (int32_t)cell.chars[i], bytes));
                if (is_blank) {
                    break;
                }
            }
        }
        buffer_append(&pty->screen, "\n", 1);
    }
    buffer_append(&pty->screen, "", 1);
    return (const char *)pty->screen.bytes;
}

int pty_unread_bytes(const struct pty *pty)
{
    int count = 0;
    ioctl(pty->fd, FIONREAD, &count);
    return count;
}

bool pty_ever_wrote(const struct pty *pty, const char *bytes)
{
    return pty->output.size > 0 &&
           memmem(pty->output.bytes, pty->output.size, bytes, strlen(bytes)) != NULL;
}

int pty_number_after(struct pty *pty, const char *label)
{
    const char *found = strstr(pty_screen(pty), label);
    return found != NULL ? (int)strtol(found + strlen(label), NULL, 10) : -1000;
}

void pty_print_all(void)
{
    for (struct pty *pty = open_ptys; pty != NULL; pty = pty->next) {
        fprintf(stderr, "---- a terminal shows ----\n%s", pty_screen(pty));
    }
}

/* libvterm sends nothing unless the program has asked for the mouse. */
static VTermPos find_text(struct pty *pty, const char *text)
{
    const char *screen = pty_screen(pty);
    const char *found = strstr(screen, text);
    assert_non_null(found);

    int row = 0;
    int column = 0;
    for (const char *at = screen; at < found; at++) {
        if (*at == '\n') {
            row++;
            column = 0;
        } else if ((*at & 0xC0) != 0x80) {
            column++;
        }
    }
    return (VTermPos){row, column};
}

int pty_ground_of(struct pty *pty, const char *text)
{
    VTermScreen *screen = vterm_obtain_screen(pty->terminal);
    VTermScreenCell cell;
    vterm_screen_get_cell(screen, find_text(pty, text), &cell);
    vterm_screen_convert_color_to_rgb(screen, &cell.bg);
    return cell.bg.rgb.red << 16 | cell.bg.rgb.green << 8 | cell.bg.rgb.blue;
}

void pty_click(struct pty *pty, const char *text)
{
    VTermPos place = find_text(pty, text);
    vterm_mouse_move(pty->terminal, place.row, place.col, VTERM_MOD_NONE);
    vterm_mouse_button(pty->terminal, 1, true, VTERM_MOD_NONE);
    vterm_mouse_button(pty->terminal, 1, false, VTERM_MOD_NONE);
}

void pty_await_and_click(struct pty *pty, const char *text)
{
    WAIT_UNTIL(pty_shows(pty, text))
    pty_click(pty, text);
}
