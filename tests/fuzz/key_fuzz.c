/* A terminal's bytes, cut anywhere and with any pauses, into keys and a text field. */
#include "client/input/text_field.h"
#include "tests/fuzz/fuzz.h"
#include "tui-client/term/keyboard.h"

enum {
    FIELD_BYTES = 40
};

void fuzz_one(struct bit_reader *input)
{
    struct keyboard keyboard = {0};
    struct text_field field;
    int64_t now_ms = 1;
    text_field_start(&field, "", FIELD_BYTES);

    for (struct fuzz_step step; fuzz_next_step(input, &step);) {
        assert_true(keyboard_room(&keyboard) >= step.size);
        keyboard_feed(&keyboard, step.bytes, step.size, now_ms);
        now_ms += step.verb / 2;

        for (struct key key; keyboard_next(&keyboard, step.verb % 2 != 0, now_ms, &key);) {
            fuzz_assert_clean(key.name);
            text_field_take_key(&field, &key);
            fuzz_assert_clean(field.text);
            assert_true(strlen(field.text) <= FIELD_BYTES);
        }
    }
}
