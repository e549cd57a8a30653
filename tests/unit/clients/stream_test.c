/* The gateway's own encoding of frames beside ncurses', as libvterm shows each. */
#include <fcntl.h>
#include <locale.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vterm.h>

#include "base/clock.h"
#include "tests/support/process.h"
#include "tui-client/native/terminal.h"
#include "tui-client/stream/stream.h"

/* Between frames in the output. No terminal is sent it. */
#define FRAME_MARK "\x1f\x1f"

enum {
    COLUMNS = 80,
    ROWS = 24,
    FRAMES = 30,
    LATE_MS = 1 << 30, /* by when the pacer has given up on answers, and holds nothing back */
};

struct look {
    const char *type;
    enum palette palette;
    enum glyphs glyphs;
};

static int pick(unsigned *seed, int count)
{
    return rand_r(seed) % count;
}

/* Each frame is the last with a few more things on it. */
static void draw_frame(struct canvas *canvas, int frame)
{
    static const char *const words[] = {"torpedo", "a b  c", "Zoë", "e\u0301\u0323x", "日本語",
                                        "→●─╮",    " ",      "░▒▓", "\U000F0041"};

    unsigned seed = 1;
    canvas_clear(canvas);
    for (int i = 0; i < 12 * frame; i++) {
        struct rect rect;
        rect.x = pick(&seed, COLUMNS);
        rect.y = pick(&seed, ROWS);
        rect.width = pick(&seed, 40);
        rect.height = 1 + pick(&seed, 3);

        struct style style;
        style.ink = (uint8_t)pick(&seed, INK_COUNT);
        style.ground = (uint8_t)(pick(&seed, 2) == 0 ? INK_KEEP : pick(&seed, INK_COUNT));
        style.bold = pick(&seed, 2) == 0;
        if (pick(&seed, 5) == 0) {
            canvas_fill(canvas, rect, (uint32_t) "  #"[pick(&seed, 3)], style);
        } else {
            canvas_text(canvas, &rect, style, words[pick(&seed, COUNT_OF(words))]);
        }
    }
    canvas->has_cursor = frame % 3 == 0;
    canvas->cursor_x = frame;
    canvas->cursor_y = frame % ROWS;
}

static _Noreturn void show_through_ncurses(const struct look *look, const char *path)
{
    static struct term term;
    static struct terminal terminal;
    struct error error;
    setenv("TERM", look->type, 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    unsetenv("NO_COLOR");
    dup2(open(path, O_WRONLY), STDOUT_FILENO);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    if (!terminal_open(&terminal, &term, false, &error)) {
        _exit(EXIT_FAILURE);
    }

    term.frugal = true;
    for (int frame = 1; frame <= FRAMES; frame++) {
        term_set_look(&term, look->palette, look->glyphs);
        if (term.needs_repaint) {
            terminal_resize(&terminal);
        }
        draw_frame(&term.canvas, frame);
        terminal_show(&terminal, clock_now_ms() + LATE_MS);
        dprintf(STDOUT_FILENO, FRAME_MARK);
    }
    _exit(EXIT_SUCCESS);
}

static char *bytes_from_ncurses(const struct look *look)
{
    const char *path = test_write("ncurses", "");
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        show_through_ncurses(look, path);
    }

    int status;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    return test_read(path);
}

struct far_terminal {
    struct terminal_type type;
    struct term term;
    struct stream stream;
    struct buffer out;
};

static void free_far(void *thing)
{
    struct far_terminal *far = thing;
    term_destroy(&far->term);
    buffer_release(&far->out);
}

static struct far_terminal *open_far(const char *type)
{
    struct far_terminal *far = test_alloc(sizeof *far);
    struct terminal_profile profile = {"", COLUMNS, ROWS, ENCODING_UTF8};
    TEXT_COPY(profile.type, type);
    setlocale(LC_CTYPE, "C.UTF-8");
    assert_true(terminal_type_load(&far->type, type));
    stream_open(&far->stream, &far->term, &far->type, &profile, &far->out, 0);
    test_defer(free_far, far);
    return far;
}

static void show_far(struct far_terminal *far, const struct look *look, int frame)
{
    stream_prepare(&far->stream, look->palette, look->glyphs);
    draw_frame(&far->term.canvas, frame);
    stream_show(&far->stream, LATE_MS);
}

static void ignore_answer(const char *bytes, size_t size, void *context)
{
}

static void free_screen(void *screen)
{
    vterm_free(screen);
}

static VTerm *new_screen(void)
{
    VTerm *screen = vterm_new(ROWS, COLUMNS);
    vterm_set_utf8(screen, 1);
    vterm_output_set_callback(screen, ignore_answer, NULL);
    vterm_screen_enable_altscreen(vterm_obtain_screen(screen), 1);
    vterm_screen_reset(vterm_obtain_screen(screen), 1);
    test_defer(free_screen, screen);
    return screen;
}

static int rgb_of(VTerm *screen, VTermColor colour)
{
    vterm_screen_convert_color_to_rgb(vterm_obtain_screen(screen), &colour);
    return colour.rgb.red << 16 | colour.rgb.green << 8 | colour.rgb.blue;
}

/* What a person would see there. A blank shows no ink. */
static void describe(VTerm *screen, VTermPos at, char text[128])
{
    VTermScreenCell cell = {0};
    vterm_screen_get_cell(vterm_obtain_screen(screen), at, &cell);
    if (cell.chars[0] == UINT32_MAX) {
        snprintf(text, 128, "right half");
        return;
    }

    bool is_blank = cell.chars[0] == 0 || (cell.chars[0] == ' ' && cell.chars[1] == 0);
    int size =
        snprintf(text, 128, "on %06X, reversed %d", rgb_of(screen, cell.bg), cell.attrs.reverse);
    if (!is_blank) {
        snprintf(text + size, 128 - (size_t)size, ": U+%X U+%X in %06X, bold %d", cell.chars[0],
                 cell.chars[1], rgb_of(screen, cell.fg), cell.attrs.bold);
    }
}

static void assert_same_screens(VTerm *ours, VTerm *theirs, const struct look *look, int frame)
{
    for (VTermPos at = {0, 0}; at.row < ROWS; at.row++) {
        for (at.col = 0; at.col < COLUMNS; at.col++) {
            char our_cell[128];
            char their_cell[128];
            describe(ours, at, our_cell);
            describe(theirs, at, their_cell);
            if (strcmp(our_cell, their_cell) != 0) {
                fail_msg("%s, palette %d, frame %d, column %d, row %d: %s, but ncurses has %s",
                         look->type, look->palette, frame, at.col, at.row, our_cell, their_cell);
            }
        }
    }
}

static void compare(const struct look *look)
{
    const char *their_bytes = bytes_from_ncurses(look);
    struct far_terminal *far = open_far(look->type);
    VTerm *ours = new_screen();
    VTerm *theirs = new_screen();

    for (int frame = 1; frame <= FRAMES; frame++) {
        const char *end = strstr(their_bytes, FRAME_MARK);
        assert_non_null(end);
        vterm_input_write(theirs, their_bytes, (size_t)(end - their_bytes));
        their_bytes = end + strlen(FRAME_MARK);

        show_far(far, look, frame);
        vterm_input_write(ours, (const char *)far->out.bytes, far->out.size);
        far->out.size = 0;
        assert_same_screens(ours, theirs, look, frame);

        VTermPos cursor;
        vterm_state_get_cursorpos(vterm_obtain_state(ours), &cursor);
        assert_true(!far->term.canvas.has_cursor ||
                    (cursor.col == frame && cursor.row == frame % ROWS));
    }
}

TEST(both_ways_of_showing_frames_give_the_same_screen_on_every_common_terminal)
{
    static const char *const types[] = {
        "xterm-256color",        "xterm", "xterm-color",   "xterm-mono",      "screen",
        "screen-256color",       "tmux",  "tmux-256color", "linux",           "rxvt",
        "rxvt-unicode-256color", "vt220", "vt100",         "no-such-terminal"};

    for (int i = 0; i < COUNT_OF(types); i++) {
        compare(&(struct look){types[i], PALETTE_STANDARD, GLYPHS_AUTO});
        compare(&(struct look){types[i], PALETTE_COLOUR_BLIND, GLYPHS_ASCII});
        compare(&(struct look){types[i], PALETTE_NONE, GLYPHS_UNICODE});
    }
}

static void forget_terminfo(void *unused)
{
    unsetenv("TERMINFO");
}

static void add_terminal(const char *description)
{
    const char *source = test_write("entry.ti", description);
    assert_int_equal(process_run(ARGS("tic", "-x", "-o", test_path("terminfo"), source))->status,
                     0);
    setenv("TERMINFO", test_path("terminfo"), 1);
    test_defer(forget_terminfo, NULL);
}

TEST(and_on_one_with_direct_colour)
{
    add_terminal("direct|as xterm-direct,\n\tRGB, colors#0x1000000, pairs#0x10000, ccc@, initc@,\n"
                 "\tsetaf=\\E[%?%p1%{8}%<%t3%p1%d%e38;2;%p1%{65536}%/%d;%p1%{256}%/"
                 "%{255}%&%d;%p1%{255}%&%d%;m,\n"
                 "\tsetab=\\E[%?%p1%{8}%<%t4%p1%d%e48;2;%p1%{65536}%/%d;%p1%{256}%/"
                 "%{255}%&%d;%p1%{255}%&%d%;m,\n"
                 "\tuse=xterm-256color,\n");
    compare(&(struct look){"direct", PALETTE_STANDARD, GLYPHS_AUTO});
}

TEST(and_on_one_that_addresses_its_cursor_in_another_way)
{
    add_terminal(
        "other|with HVP and no counted steps,\n\tcup=\\E[%i%p1%d;%p2%df, cuf@, cub@, ech@,\n"
        "\tuse=xterm-256color,\n");
    assert_false(open_far("other")->type.standard.address);
    compare(&(struct look){"other", PALETTE_STANDARD, GLYPHS_AUTO});
}

TEST(a_still_screen_takes_no_bytes)
{
    struct look look = {"xterm-256color", PALETTE_STANDARD, GLYPHS_AUTO};
    struct far_terminal *far = open_far(look.type);
    show_far(far, &look, 9);
    assert_true(far->out.size > 1000);

    far->out.size = 0;
    show_far(far, &look, 9);
    assert_int_equal(far->out.size, 0);
}

TEST(the_last_cell_is_left_alone_where_writing_it_would_scroll)
{
    struct far_terminal *far = open_far("ansi");
    stream_prepare(&far->stream, PALETTE_NONE, GLYPHS_ASCII);
    canvas_clear(&far->term.canvas);
    canvas_text(&far->term.canvas, &(struct rect){COLUMNS - 3, ROWS - 1, 3, 1}, plain(INK_TEXT),
                "XYZ");
    stream_show(&far->stream, LATE_MS);

    buffer_append(&far->out, "", 1);
    assert_contains((const char *)far->out.bytes, "XY");
    assert_lacks((const char *)far->out.bytes, "Z");
}

TEST(a_screen_with_more_clusters_than_the_table_holds_keeps_its_letters)
{
    struct far_terminal *far = open_far("xterm-256color");
    struct canvas *canvas = &far->term.canvas;
    stream_prepare(&far->stream, PALETTE_STANDARD, GLYPHS_UNICODE);
    canvas_clear(canvas);
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        const char *text =
            test_text("%c\xCC%c\xCC%c", 'a' + i % 26, 0x80 + i / 26 % 32, 0x80 + i / 832);
        canvas_text(canvas, &(struct rect){i % COLUMNS, i / COLUMNS, 1, 1}, plain(INK_TEXT), text);
    }

    for (int i = 0; i < COLUMNS * ROWS; i++) {
        struct cluster_text text = canvas_spell(canvas, canvas->cells[i]);
        assert_int_equal(text.parts[0], 'a' + i % 26);
        assert_int_equal(text.parts[1], i < 1024 ? 0x300 + i / 26 % 32 : 0);
    }
}
