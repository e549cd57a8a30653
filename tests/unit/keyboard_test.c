/* Terminal bytes into keys, and text onto a canvas. */
#include "client/ui/text_field.h"
#include "tests/support/test.h"
#include "tui-client/term/canvas.h"
#include "tui-client/term/keyboard.h"

/* Each | in `bytes` ends one read, 5 ms before the next. Pasted characters come back in <>. */
static const char *keys_of(const char *bytes)
{
    static const char *const strokes[] = {
        [STROKE_TAP] = "", [STROKE_DOWN] = "+", [STROKE_REPEAT] = "*", [STROKE_UP] = "-"};

    struct keyboard *keyboard = test_alloc(sizeof *keyboard);
    char *names = test_alloc(1024);
    for (int64_t now_ms = 0; now_ms < 3000; now_ms += 5) {
        size_t size = strcspn(bytes, "|");
        if (size > 0) {
            keyboard_feed(keyboard, (const uint8_t *)bytes, size, now_ms);
        }
        bytes += size + (bytes[size] == '|');

        for (struct key key; keyboard_next(keyboard, false, now_ms, &key);) {
            if (key.kind == KEY_KIND_PASTED) {
                text_append(names, 1024, "<%c>", (char)key.character);
            } else {
                text_append(names, 1024, "%s%s ", key.kind == KEY_KIND_KEY ? key.name : "report",
                            strokes[key.stroke]);
            }
        }
    }
    return text_trim(names);
}

TEST(each_spelling_of_a_key_is_one_key)
{
    assert_string_equal(keys_of("\r|a\n|b\r\n|c\r|\n"), "enter a enter b enter c enter");
    assert_string_equal(keys_of("\b\x7f"), "backspace backspace");
    assert_string_equal(keys_of("\x1b[A\x1bOA\x1b[1;2D\x1b[5~\x03"),
                        "up up shift-left page-up ctrl-c");
    assert_string_equal(keys_of("Q é"), "q space é");
}

TEST(a_sequence_split_between_reads_is_one_key)
{
    assert_string_equal(keys_of("\x1b|[|B|\x1b[1||||||||||;2C|\xC3|\xA9"), "down shift-right é");
}

TEST(escape_acts_within_50_ms)
{
    struct keyboard *keyboard = test_alloc(sizeof *keyboard);
    struct key key;
    keyboard_feed(keyboard, (const uint8_t *)"\x1b", 1, 0);
    assert_false(keyboard_next(keyboard, false, 0, &key));
    assert_true(keyboard_due_ms(keyboard) < 50);
    assert_true(keyboard_next(keyboard, false, keyboard_due_ms(keyboard), &key));
    assert_string_equal(key.name, "esc");
}

TEST(unknown_sequences_and_invalid_bytes_are_no_keys)
{
    assert_string_equal(keys_of("\x1b[15~\x1b[[A\x1bOR\x1b[?1;2c\xFF\x1b[99999999999999999999u|x"),
                        "x");
}

TEST(kitty_releases_are_used_once_the_terminal_says_it_sends_them)
{
    assert_string_equal(
        keys_of("\x1b[D|\x1b[?3u\x1b[D\x1b[1;1:2D\x1b[1;1:3D|\x1b[32;1:3u\x1b[27u\x1b[99;5u"),
        "left left+ left* left- space- esc+ ctrl-c+");
}

TEST(a_paste_is_text_and_triggers_nothing)
{
    assert_string_equal(keys_of("\x1b[200~q\r|\x03\x1b[A1\x1b[201~q"), "<q>< ><1>q");
    assert_string_equal(keys_of("sq1x 2\rq"), "<s><q><1><x>< ><2>< ><q>");
    assert_string_equal(keys_of("aaaaaaaa"), "a a a a a a a a");
    assert_string_equal(keys_of("q a "), "q space a space");
}

static void free_canvas(void *canvas)
{
    canvas_free(canvas);
}

static struct canvas *blank_line(int width, bool unicode)
{
    struct canvas *canvas = test_alloc(sizeof *canvas);
    canvas_resize(canvas, width, 1);
    canvas_clear(canvas);
    canvas->unicode = unicode;
    test_defer(free_canvas, canvas);
    return canvas;
}

TEST(text_is_laid_out_by_width_and_never_leaves_half_a_character)
{
    struct canvas *canvas = blank_line(6, true);
    canvas_label(canvas, canvas_bounds(canvas), ALIGN_LEFT, plain(INK_TEXT), "e\u0301日本語");
    assert_true(canvas->cells[0].glyph == 'e' && canvas->cells[0].marks[0] == 0x301);
    assert_true(canvas->cells[3].glyph == U'本' && canvas->cells[4].glyph == 0 &&
                canvas->cells[5].glyph == ' ');

    canvas_put(canvas, 2, 0, 'x', plain(INK_TEXT));
    assert_int_equal(canvas->cells[1].glyph, ' ');
}

TEST(an_ascii_canvas_takes_only_ascii)
{
    struct canvas *canvas = blank_line(4, false);
    canvas_label(canvas, canvas_bounds(canvas), ALIGN_LEFT, plain(INK_TEXT), "ë日\x1b");
    assert_true(canvas->cells[0].glyph == 'e' && canvas->cells[1].glyph == '?' &&
                canvas->cells[2].glyph == ' ');
}

TEST(backspace_takes_a_whole_character)
{
    struct text_field field;
    text_field_start(&field, "a日e\u0301", 100);
    text_field_take_key(&field, &(struct key){.name = "backspace"});
    assert_string_equal(field.text, "a日");
    text_field_take_key(&field, &(struct key){.name = "left"});
    text_field_take_key(&field, &(struct key){.character = 'b'});
    assert_string_equal(field.text, "ab日");
}
