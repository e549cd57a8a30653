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

/* Bracketed paste, focus reports, and Alt as ESC where xterm would send an accented letter.
 * Terminals that don't know these ignore them. */
#define MODES_ON "\x1b[?2004h\x1b[?1004h\x1b[?1036s\x1b[?1036h" KEYBOARD_KITTY_ON
#define MODES_OFF KEYBOARD_KITTY_OFF "\x1b[?1036r\x1b[?1004l\x1b[?2004l"
#define SAVE_CURSOR "\0337"
#define RESTORE_CURSOR "\0338"
#define LEAVE_SCREEN "\x1b[0m\x1b[?25h\x1b[?1049l"
#define ASK_POSITION "\x1b[6n"

enum {
    MAX_COLUMNS = 1000,
    MAX_ROWS = 500,
    ANSWER_PATIENCE_MS = 500,
    RICH_COLOURS = 256,
    DIRECT_COLOURS = 1 << 24,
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
    write_text(MODES_OFF LEAVE_SCREEN);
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
    bool says_so = strcasestr(locale, "utf-8") != NULL || strcasestr(locale, "utf8") != NULL;
    return says_so ||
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

/* Waits until every query has its answer. */
static void await_answers(struct terminal *terminal)
{
    int64_t deadline_ms = clock_now_ms() + ANSWER_PATIENCE_MS + terminal->term->pacer.round_trip_ms;
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    while (terminal->term->pacer.in_flight > 0 &&
           poll(&input, 1, clock_timeout_ms(deadline_ms)) > 0 &&
           terminal_read(terminal, clock_now_ms())) {
        for (struct key key;
             terminal->term->pacer.in_flight > 0 &&
             keyboard_next(&terminal->term->keyboard, true, clock_now_ms(), &key);) {
            if (key.kind == KEY_KIND_POSITION) {
                pacer_note_answer(&terminal->term->pacer, clock_now_ms());
            }
        }
    }
}

void terminal_follow_typing(struct terminal *terminal, bool typing)
{
    const char *request = keyboard_change_mode(&terminal->term->keyboard, typing);
    if (request[0] != '\0') {
        write_text(request);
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

    /* Without this, ncurses flushes after every cursor movement. */
    refresh();
    endwin();
    refresh();

    write_text(MODES_ON);
    terminal_resize(terminal);

    enum encoding encoding = wants_utf8 ? ENCODING_UTF8 : ENCODING_OTHER;
    repertoire_init(&terminal->term->repertoire, getenv("TERM"),
                    locale != NULL ? encoding : ENCODING_UNKNOWN, has_utf8 && !ascii_only);

    /* With no frame ahead of it, this query also times the link alone. */
    pacer_note_frame(&terminal->term->pacer, 0, clock_now_ms());
    write_text(terminal->term->repertoire.awaits_answer ? REPERTOIRE_PROBE : ASK_POSITION);
    return true;
}

void terminal_close(struct terminal *terminal)
{
    write_text(MODES_OFF);

    /* An answer that came after we had gone would be typed into the shell. */
    if (terminal->term->pacer.answers) {
        await_answers(terminal);
    }
    endwin();
    delscreen(terminal->screen);
    canvas_free(&terminal->shown);
}

void terminal_set_look(struct terminal *terminal, enum palette palette, enum glyphs glyphs)
{
    const char *no_colour = getenv("NO_COLOR");
    if (!has_colors() || COLORS < 8 || (no_colour != NULL && no_colour[0] != '\0')) {
        palette = PALETTE_NONE;
    }

    /* Eight colours and ASCII take a fraction of the bytes. */
    bool thin = terminal->term->pacer.is_thin && glyphs == GLYPHS_AUTO;
    bool rich = palette != PALETTE_NONE && COLORS >= RICH_COLOURS && !thin;
    if (palette != terminal->palette || rich != terminal->term->canvas.rich) {
        terminal->palette = palette;
        terminal->term->canvas.rich = rich;
        memset(terminal->pairs, 0, sizeof terminal->pairs);
        terminal_resize(terminal);
    }
    terminal->term->canvas.thin = thin;
    repertoire_apply(&terminal->term->repertoire, glyphs, &terminal->term->canvas);
}

void terminal_resize(struct terminal *terminal)
{
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    int columns = size.ws_col > 0 ? MIN(size.ws_col, MAX_COLUMNS) : 80;
    int rows = size.ws_row > 0 ? MIN(size.ws_row, MAX_ROWS) : 24;

    terminal->term->needs_repaint = false;
    resize_term(rows, columns);
    erase();
    clearok(curscr, TRUE);
    canvas_resize(&terminal->term->canvas, columns, rows);
    canvas_resize(&terminal->shown, columns, rows);
}

static short colour_of(const struct terminal *terminal, enum ink ink, bool as_ground)
{
    const struct ink_recipe *recipe = &ink_recipes[ink];
    bool adjusted = terminal->palette == PALETTE_COLOUR_BLIND && recipe->colour_blind != 0;
    if (terminal->term->canvas.rich) {
        return (short)(adjusted ? recipe->colour_blind : recipe->rich);
    }

    short colour = (short)(as_ground ? recipe->basic_ground : recipe->basic);
    return (short)(adjusted && colour == COLOR_GREEN ? COLOR_CYAN : colour);
}

static int curses_colour(const struct terminal *terminal, enum ink ink, bool as_ground)
{
    int colour = colour_of(terminal, ink, as_ground);
    return terminal->term->canvas.rich && COLORS >= DIRECT_COLOURS ? ink_direct_colour(colour)
                                                                   : colour;
}

static bool is_reversed_without_colour(const struct cell *cell)
{
    return ink_recipes[cell->ground].basic_ground != COLOR_BLACK;
}

static void spell_cell(const struct cell *cell, wchar_t text[CELL_MARKS + 2])
{
    text[0] = (wchar_t)cell->glyph;
    for (int i = 0; i < CELL_MARKS; i++) {
        text[i + 1] = (wchar_t)cell->marks[i];
    }
    text[CELL_MARKS + 1] = L'\0';
}

static void put_cell(struct terminal *terminal, int x, int y, const struct cell *cell)
{
    /* A blank shows no ink, so it takes the last one and saves changing colours twice. */
    enum ink ink =
        cell->glyph == ' ' && terminal->palette != PALETTE_NONE ? terminal->last_ink : cell->ink;
    bool bold =
        (cell->bold && !terminal->term->frugal) ||
        (!terminal->term->canvas.rich && !terminal->term->canvas.thin && ink_recipes[ink].bold);
    terminal->last_ink = ink;

    attr_t attributes = bold ? A_BOLD : A_NORMAL;
    short *pair = &terminal->pairs[ink][cell->ground];

    if (terminal->palette == PALETTE_NONE) {
        attributes |= is_reversed_without_colour(cell) ? A_REVERSE : A_NORMAL;
    } else if (*pair == 0) {
        int made = alloc_pair(curses_colour(terminal, ink, false),
                              curses_colour(terminal, cell->ground, true));
        *pair = (short)MAX(made, 0);
    }

    wchar_t text[CELL_MARKS + 2] = {WIDE_BLANK};
    if (!canvas_widens(&terminal->term->canvas, cell->glyph)) {
        spell_cell(cell, text);
    }
    cchar_t drawn;
    setcchar(&drawn, text, attributes, *pair, NULL);
    mvadd_wch(y, x, &drawn);
}

static void write_widened_cell(const struct terminal *terminal, int x, int y,
                               const struct cell *cell)
{
    int ink = colour_of(terminal, cell->ink, false);
    int ground = colour_of(terminal, cell->ground, true);
    printf(SAVE_CURSOR "\x1b[%d;%dH\x1b[0%s", y + 1, x + 1, cell->bold ? ";1" : "");
    if (terminal->palette == PALETTE_NONE) {
        fputs(is_reversed_without_colour(cell) ? ";7" : "", stdout);
    } else {
        printf(terminal->term->canvas.rich ? ";38;5;%d;48;5;%d" : ";3%d;4%d", ink, ground);
    }

    wchar_t text[CELL_MARKS + 2];
    spell_cell(cell, text);
    printf("m%ls" RESTORE_CURSOR, text);
}

/* ncurses would count one cell for a character that this terminal gives two, and lose its place. So
 * it is given a wide blank, and the character is written over that afterwards. */
static void write_widened_cells(const struct terminal *terminal)
{
    for (int y = 0; y < terminal->shown.height; y++) {
        for (int x = 0; x < terminal->shown.width; x++) {
            const struct cell *cell = canvas_cell(&terminal->shown, x, y);
            if (canvas_widens(&terminal->term->canvas, cell->glyph)) {
                write_widened_cell(terminal, x, y, cell);
            }
        }
    }
    fflush(stdout);
}

/* Returns how many cells changed, where a run of equal ones costs no more than one. */
static int update_row(struct terminal *terminal, int y)
{
    struct cell *wanted = canvas_cell(&terminal->term->canvas, 0, y);
    struct cell *shown = canvas_cell(&terminal->shown, 0, y);
    int width = terminal->term->canvas.width;
    if (memcmp(wanted, shown, (size_t)width * sizeof *shown) == 0) {
        return 0;
    }

    int changed = 0;
    for (int x = 0; x < width; x++) {
        if (wanted[x].glyph != 0 && memcmp(&wanted[x], &shown[x], sizeof *shown) != 0) {
            put_cell(terminal, x, y, &wanted[x]);
            if (changed == 0 || memcmp(&wanted[x], &wanted[x - 1], sizeof *shown) != 0 ||
                memcmp(&shown[x], &shown[x - 1], sizeof *shown) != 0) {
                changed++;
            }
        }
    }
    memcpy(shown, wanted, (size_t)width * sizeof *shown);
    return changed;
}

bool terminal_is_ready(const struct terminal *terminal, int64_t now_ms)
{
    struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};
    return pacer_may_draw(&terminal->term->pacer, now_ms) && poll(&output, 1, 0) > 0;
}

void terminal_show(struct terminal *terminal, int64_t now_ms)
{
    struct canvas *canvas = &terminal->term->canvas;
    struct canvas *shown = &terminal->shown;
    int changed = 0;
    int rows = 0;
    for (; rows < canvas->height && changed < pacer_budget(&terminal->term->pacer, now_ms);
         rows++) {
        changed += update_row(terminal, (terminal->resume_row + rows) % canvas->height);
    }

    terminal->term->unfinished = rows < canvas->height;
    terminal->resume_row =
        terminal->term->unfinished ? (terminal->resume_row + rows) % canvas->height : 0;

    bool cursor_moved = canvas->has_cursor != shown->has_cursor ||
                        canvas->cursor_x != shown->cursor_x || canvas->cursor_y != shown->cursor_y;
    if (changed == 0 && !cursor_moved) {
        return;
    }

    shown->has_cursor = canvas->has_cursor;
    shown->cursor_x = canvas->cursor_x;
    shown->cursor_y = canvas->cursor_y;
    curs_set(canvas->has_cursor);
    leaveok(stdscr, !canvas->has_cursor);
    move(canvas->cursor_y, canvas->cursor_x);
    refresh();
    if (canvas->wide_ambiguous) {
        write_widened_cells(terminal);
    }
    if (pacer_note_frame(&terminal->term->pacer, changed, now_ms)) {
        write_text(ASK_POSITION);
    }
}
