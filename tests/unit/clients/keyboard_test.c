/* Terminal bytes into keys, and text onto a canvas. */
#include "client/input/layout.h"
#include "client/input/text_field.h"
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
    assert_string_equal(keys_of("\x1b[15~\x1b[[B\x1bOR\x1b[?1;2c\xFF\x1b[99999999999999999999u|x"),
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

TEST(alt_with_a_key_is_never_esc)
{
    assert_string_equal(keys_of("\033b|\033f|\x1b\x7f|\x1b\x1b[D|\x1b[1;3C|\x1b[98;3u|\x1bи"),
                        "alt-b alt-f alt-backspace alt-left alt-right alt-b alt-и");
}

TEST(esc_before_another_esc_or_a_report_is_still_esc)
{
    assert_string_equal(keys_of("\x1b\x1b"), "esc esc");
    assert_string_equal(keys_of("\x1b\x1b[3;7R"), "esc report");
}

TEST(the_keypad_gives_what_is_printed_on_it)
{
    assert_string_equal(keys_of("\x1bOq\x1bOy\x1bOM\x1b[E\x1bOk"), "1 9 enter 5 +");
    assert_string_equal(keys_of("\x1b[57400u\x1b[57414u\x1b[57417u\x1b[57420;129u"),
                        "1 enter left down");
}

TEST(kitty_ctrl_c_goes_by_its_place_only_in_a_layout_without_latin_letters)
{
    assert_string_equal(keys_of("\x1b[1089::99;5u|\x1b[106::99;5u|\x1b[99::105;5u"),
                        "ctrl-c enter ctrl-c");
}

/* Kitty before 0.33 sends the release of Enter as a second CR, if releases are asked for without
 * flag 8. */
TEST(kitty_is_asked_for_releases_only_with_every_key_as_a_sequence)
{
    struct keyboard *keyboard = test_alloc(sizeof *keyboard);
    keyboard->has_kitty = true;
    const char *in_field = keyboard_change_mode(keyboard, true);
    const char *const requests[] = {KEYBOARD_KITTY_ON, in_field,
                                    keyboard_change_mode(keyboard, false)};
    for (int i = 0; i < COUNT_OF(requests); i++) {
        long flags = strtol(requests[i] + strlen("\x1b[>"), NULL, 10);
        assert_int_equal(flags & (2 | 8), requests[i] == in_field ? 0 : 2 | 8);
    }
}

TEST(a_few_keys_of_another_script_in_one_read_are_no_paste)
{
    assert_string_equal(keys_of("йфч "), "й ф ч space");
}

/* The commands that these characters stand for, when typed one after another. */
static const char *commands_of(const uint32_t *characters)
{
    char *names = test_alloc(256);
    const struct layout *layout = NULL;
    for (; *characters != 0; characters++) {
        struct key key = {0};
        assert_true(key_from_character(&key, (int32_t)*characters));
        layout = layout_follow(layout, key.character);
        layout_translate(layout, &key);
        text_append(names, 256, "%s", key.name);
    }
    return names;
}

TEST(letters_of_other_scripts_stand_for_the_us_keys_in_their_places)
{
    assert_string_equal(commands_of(U"йФчыі1?"), "qaxss1?");
    assert_string_equal(commands_of(U"αχ;"), "axq");
    assert_string_equal(commands_of(U"שס/"), "axq");
    assert_string_equal(commands_of(U"ضش۱؟"), "qa1?");
    assert_string_equal(commands_of(U"ๆฟๅ-"), "qa13");
}

TEST(a_letter_that_russian_lacks_tells_the_layout)
{
    assert_string_equal(commands_of(U"сљас"), "cqas");
}

TEST(a_latin_layout_is_left_alone)
{
    assert_string_equal(commands_of(U";/,-éñ"), ";/,-éñ");
    assert_string_equal(commands_of(U"αa;"), "aa;");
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
    struct cluster_text accented = canvas_spell(canvas, canvas->cells[0]);
    assert_true(accented.parts[0] == 'e' && accented.parts[1] == 0x301);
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
