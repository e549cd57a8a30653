#include "tui-client/native/terminal.h"

#include <curses.h>
#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "base/clock.h"
#include "tui-client/term/escapes.h"

#define SAVE_CURSOR "\0337"
#define RESTORE_CURSOR "\0338"
#define LEAVE_SCREEN "\x1b[0m\x1b[?25h\x1b[?1049l"

enum {
    MAX_COLUMNS = 1000,
    MAX_ROWS = 500,
    WIDE_BLANK = 0x3000,
};

/* For the crash handler, which can be given nothing. */
static struct termios original_modes;

static void write_text(const char *text)
{
    while (write(STDOUT_FILENO, text, strlen(text)) < 0 && errno == EINTR) {
    }
}

static void restore_after_crash(int number)
{
    write_text(ESCAPE_MODES_OFF LEAVE_SCREEN);
    tcsetattr(STDIN_FILENO, TCSANOW, &original_modes);
    raise(number);
}

static void catch_crashes(void)
{
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    struct sigaction action = {.sa_handler = restore_after_crash, .sa_flags = (int)SA_RESETHAND};
    for (int i = 0; i < COUNT_OF(crashes); i++) {
        sigaction(crashes[i], &action, NULL);
    }
}

bool terminal_is_usable(void)
{
    const char *type = getenv("TERM");
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) &&
           (type == NULL || strcmp(type, "dumb") != 0);
}

/* What the user's environment asks for, even if this host lacks it. NULL if it says nothing. */
static const char *wanted_locale(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (int i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        if (value != NULL && value[0] != '\0') {
            return value;
        }
    }
    return NULL;
}

static bool locale_means_utf8(const char *locale)
{
    return repertoire_locale_names_utf8(locale) ||
           (setlocale(LC_CTYPE, locale) != NULL && strcmp(nl_langinfo(CODESET), "UTF-8") == 0);
}

bool terminal_read(struct terminal *terminal, int64_t now_ms)
{
    uint8_t bytes[sizeof terminal->term->keyboard.waiting];
    ssize_t size = read(STDIN_FILENO, bytes, keyboard_room(&terminal->term->keyboard));
    if (size > 0) {
        keyboard_feed(&terminal->term->keyboard, bytes, (size_t)size, now_ms);
    }
    return size > 0 || (size < 0 && (errno == EINTR || errno == EAGAIN));
}

static void await_answers(struct terminal *terminal)
{
    int64_t deadline_ms = term_parting_deadline_ms(terminal->term, clock_now_ms());
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    while (term_collect_answers(terminal->term, clock_now_ms()) &&
           poll(&input, 1, clock_timeout_ms(deadline_ms)) > 0 &&
           terminal_read(terminal, clock_now_ms())) {
    }
}

void terminal_follow_modes(struct terminal *terminal, bool typing)
{
    const char *requests[] = {keyboard_change_mode(&terminal->term->keyboard, typing),
                              term_change_mouse(terminal->term)};
    for (int i = 0; i < COUNT_OF(requests); i++) {
        if (requests[i][0] != '\0') {
            write_text(requests[i]);
        }
    }
}

static struct screen *start_curses(void)
{
    const char *const types[] = {getenv("TERM"), "xterm-256color", "xterm", "vt100"};
    for (int i = 0; i < COUNT_OF(types); i++) {
        struct screen *screen =
            types[i] != NULL && types[i][0] != '\0' ? newterm(types[i], stdout, stdin) : NULL;
        if (screen != NULL) {
            return screen;
        }
    }
    return NULL;
}

bool terminal_open(struct terminal *terminal, struct term *term, bool ascii_only,
                   struct error *error)
{
    const char *locale = wanted_locale();
    bool wants_utf8 = locale != NULL && locale_means_utf8(locale);
    bool has_utf8 = setlocale(LC_CTYPE, "C.UTF-8") != NULL ||
                    (wants_utf8 && setlocale(LC_CTYPE, locale) != NULL);

    *terminal = (struct terminal){.term = term};
    tcgetattr(STDIN_FILENO, &original_modes);
    terminal->screen = start_curses();
    if (terminal->screen == NULL) {
        return FAIL(error, "this host has no description of your terminal; install ncurses-base");
    }

    catch_crashes();
    raw();
    noecho();
    nonl();
    typeahead(-1);
    idcok(stdscr, FALSE);
    start_color();
    use_default_colors(); /* or "no colour" would be white on black */

    const char *no_colour = getenv("NO_COLOR");
    term->colours = has_colors() && (no_colour == NULL || no_colour[0] == '\0') ? COLORS : 0;

    /* Without this, ncurses flushes after every cursor movement. */
    refresh();
    endwin();
    refresh();

    write_text(ESCAPE_MODES_ON);
    terminal_resize(terminal);

    enum encoding encoding = wants_utf8 ? ENCODING_UTF8 : ENCODING_OTHER;
    repertoire_init(&terminal->term->repertoire, getenv("TERM"),
                    locale != NULL ? encoding : ENCODING_UNKNOWN, has_utf8 && !ascii_only);
    write_text(term_first_query(term, clock_now_ms()));
    return true;
}

void terminal_close(struct terminal *terminal)
{
    write_text(ESCAPE_MODES_OFF);
    await_answers(terminal);
    endwin();
    delscreen(terminal->screen);
}

void terminal_resize(struct terminal *terminal)
{
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    term_resize(terminal->term, MIN(size.ws_col, MAX_COLUMNS), MIN(size.ws_row, MAX_ROWS));

    resize_term(terminal->term->canvas.height, terminal->term->canvas.width);
    erase();
    clearok(curscr, TRUE);
    memset(terminal->pairs, 0, sizeof terminal->pairs);
}

static int curses_colour(const struct term *term, int colour)
{
    return term->canvas.rich && term->colours >= DIRECT_COLOURS ? ink_direct_colour(colour)
                                                                : colour;
}

static void spell_wide(const struct cluster_text *text, wchar_t wide[CLUSTER_PARTS + 1])
{
    for (int i = 0; i < CLUSTER_PARTS; i++) {
        wide[i] = (wchar_t)text->parts[i];
    }
    wide[CLUSTER_PARTS] = L'\0';
}

static void put_cell(struct terminal *terminal, int x, int y, struct cell cell)
{
    /* A blank shows no ink, so it takes the last one and saves changing colours twice. */
    const struct term *term = terminal->term;
    if (cell.glyph == ' ' && term->palette != PALETTE_NONE) {
        cell.ink = terminal->last_ink;
    }
    terminal->last_ink = cell.ink;

    struct pen pen = term_pen(term, cell);
    short *pair = &terminal->pairs[cell.ink][cell.ground];
    if (*pair == 0 && pen.ink != NO_COLOUR) {
        int made = alloc_pair(curses_colour(term, pen.ink), curses_colour(term, pen.ground));
        *pair = (short)MAX(made, 0);
    }

    struct cluster_text text = canvas_spell(&term->canvas, cell);
    wchar_t wide[CLUSTER_PARTS + 1] = {WIDE_BLANK};
    if (!canvas_widens(&term->canvas, text.parts[0])) {
        spell_wide(&text, wide);
    }

    cchar_t drawn;
    attr_t attributes = (pen.bold ? A_BOLD : A_NORMAL) | (pen.reversed ? A_REVERSE : A_NORMAL);
    setcchar(&drawn, wide, attributes, *pair, NULL);
    mvadd_wch(y, x, &drawn);
}

static void put_span(void *context, int x, int y, int count)
{
    struct terminal *terminal = context;
    const struct cell *cells = canvas_cell(&terminal->term->canvas, x, y);
    for (int i = 0; i < count; i++) {
        if (cells[i].glyph != 0) {
            put_cell(terminal, x + i, y, cells[i]);
        }
    }
}

static void write_widened_cell(const struct term *term, int x, int y, struct pen pen,
                               const struct cluster_text *text)
{
    printf(SAVE_CURSOR "\x1b[%d;%dH\x1b[0%s%s", y + 1, x + 1, pen.bold ? ";1" : "",
           pen.reversed ? ";7" : "");
    if (pen.ink != NO_COLOUR) {
        printf(term->canvas.rich ? ";38;5;%d;48;5;%d" : ";3%d;4%d", pen.ink, pen.ground);
    }

    wchar_t wide[CLUSTER_PARTS + 1];
    spell_wide(text, wide);
    printf("m%ls" RESTORE_CURSOR, wide);
}

/* ncurses would count one cell for a character that this terminal gives two, and lose its place. So
 * it is given a wide blank, and the character is written over that afterwards. */
static void write_widened_cells(const struct term *term)
{
    for (int y = 0; y < term->shown.height; y++) {
        for (int x = 0; x < term->shown.width; x++) {
            struct cell cell = *canvas_cell(&term->shown, x, y);
            struct cluster_text text = canvas_spell(&term->canvas, cell);
            if (canvas_widens(&term->canvas, text.parts[0])) {
                write_widened_cell(term, x, y, term_pen(term, cell), &text);
            }
        }
    }
    fflush(stdout);
}

bool terminal_is_ready(const struct terminal *terminal, int64_t now_ms)
{
    struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};
    return pacer_may_draw(&terminal->term->pacer, now_ms) && poll(&output, 1, 0) > 0;
}

void terminal_show(struct terminal *terminal, int64_t now_ms)
{
    struct term *term = terminal->term;
    const struct canvas *canvas = &term->canvas;
    int weight = term_show_cells(term, now_ms, put_span, terminal);
    if (!term_show_cursor(term) && weight == 0) {
        return;
    }

    curs_set(canvas->has_cursor);
    leaveok(stdscr, !canvas->has_cursor);
    move(canvas->cursor_y, canvas->cursor_x);
    refresh();
    if (canvas->wide_ambiguous) {
        write_widened_cells(term);
    }
    if (pacer_note_frame(&term->pacer, weight, now_ms)) {
        write_text(ESCAPE_ASK_POSITION);
    }
}
