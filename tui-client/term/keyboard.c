#include "tui-client/term/keyboard.h"

#include <string.h>
#include <utf8proc.h>

#include "base/clock.h"
#include "base/text.h"
#include "tui-client/term/sequence.h"

enum {
    /* Only a lone ESC is ambiguous. The rest of a longer sequence can be waited for. */
    SEQUENCE_WAIT_MS = 1000,

    KITTY_REPORTS_EVENTS = 2,
    PASTE_BEGINS = 200,
    PASTE_ENDS = 201,

    /* More than fingers can put into one read, even over a link that bunches them up. */
    BURST_CHARACTERS = 6,
    BURST_VARIETY = 5,
};

enum outcome {
    NEEDS_MORE,
    NO_KEY,
    FOUND_KEY
};

const char *keyboard_change_mode(struct keyboard *keyboard, bool typing)
{
    /* In text mode, a repeat of the key that opened the field would look like a new press. */
    bool must_wait = typing && keyboard->held_code != 0;
    if (!keyboard->has_kitty || typing == keyboard->is_in_text_mode || must_wait) {
        return "";
    }

    keyboard->is_in_text_mode = typing;
    return typing ? "\x1b[=5u\x1b[?u" : "\x1b[=31u\x1b[?u";
}

size_t keyboard_room(struct keyboard *keyboard)
{
    memmove(keyboard->waiting, keyboard->waiting + keyboard->start,
            keyboard->end - keyboard->start);
    keyboard->end -= keyboard->start;
    keyboard->start = 0;
    return sizeof keyboard->waiting - keyboard->end;
}

void keyboard_feed(struct keyboard *keyboard, const uint8_t *bytes, size_t size, int64_t now_ms)
{
    size_t room = keyboard_room(keyboard);
    memcpy(keyboard->waiting + keyboard->end, bytes, MIN(size, room));
    keyboard->end += MIN(size, room);
    keyboard->fed_ms = now_ms;
    keyboard->in_burst = false;
}

int64_t keyboard_due_ms(const struct keyboard *keyboard)
{
    size_t size = keyboard->end - keyboard->start;
    if (size == 0) {
        return keyboard->in_paste ? keyboard->fed_ms + SEQUENCE_WAIT_MS : NEVER_MS;
    }

    const uint8_t *bytes = keyboard->waiting + keyboard->start;
    bool is_only_escapes = size <= 2 && bytes[0] == ESC && bytes[size - 1] == ESC;
    return keyboard->fed_ms +
           (is_only_escapes && !keyboard->in_paste ? ESCAPE_WAIT_MS : SEQUENCE_WAIT_MS);
}

static enum outcome release_all(struct keyboard *keyboard, struct key *key)
{
    keyboard->held_code = 0;
    key->kind = KEY_KIND_UNFOCUSED;
    return FOUND_KEY;
}

static enum outcome take_kitty_flags(struct keyboard *keyboard, int flags, struct key *key)
{
    bool reported_releases = keyboard->reports_releases;
    keyboard->has_kitty = true;
    keyboard->reports_releases = (flags & KITTY_REPORTS_EVENTS) != 0;
    return reported_releases && !keyboard->reports_releases ? release_all(keyboard, key) : NO_KEY;
}

static enum outcome interpret(struct keyboard *keyboard, const struct sequence *sequence,
                              struct key *key)
{
    int first = sequence->parameters[0][0];
    if (sequence->final == '~' && (first == PASTE_BEGINS || first == PASTE_ENDS)) {
        keyboard->in_paste = first == PASTE_BEGINS;
        return NO_KEY;
    }
    if (sequence->prefix == '?' && sequence->final == 'u') {
        return take_kitty_flags(keyboard, first, key);
    }
    if (sequence->introducer == '[' && sequence->final == 'R') {
        *key = (struct key){.kind = KEY_KIND_POSITION, .column = sequence->parameters[1][0]};
        return FOUND_KEY;
    }
    if (keyboard->in_paste) {
        return NO_KEY;
    }
    if (sequence_name_mouse(sequence, key)) {
        return FOUND_KEY;
    }
    if (sequence->prefix == 0 && sequence->final == 'O') {
        return release_all(keyboard, key);
    }
    if (!sequence_name_key(sequence, key)) {
        return NO_KEY;
    }

    if (key->stroke == STROKE_DOWN) {
        keyboard->held_code = first;
    } else if (key->stroke == STROKE_UP && first == keyboard->held_code) {
        keyboard->held_code = 0;
    }
    return FOUND_KEY;
}

static bool looks_pasted(const uint8_t *bytes, size_t size)
{
    bool seen[UINT8_MAX + 1] = {false}; /* by a character's last byte */
    int variety = 0;
    int count = 0;
    for (size_t at = 0; at < size && bytes[at] != ESC; count++) {
        size_t character_size = (size_t)MAX(utf8proc_utf8class[bytes[at]], 1);
        at = MIN(at + character_size, size);
        if (!seen[bytes[at - 1]]) {
            seen[bytes[at - 1]] = true;
            variety++;
        }
    }
    return bytes[0] >= ' ' && count >= BURST_CHARACTERS && variety >= BURST_VARIETY;
}

static enum outcome read_character(struct keyboard *keyboard, bool typing, bool timed_out,
                                   struct key *key)
{
    const uint8_t *bytes = keyboard->waiting + keyboard->start;
    size_t size = keyboard->end - keyboard->start;
    if ((size_t)utf8proc_utf8class[bytes[0]] > size && !timed_out) {
        return NEEDS_MORE;
    }

    int32_t character;
    utf8proc_ssize_t used = utf8proc_iterate(bytes, (utf8proc_ssize_t)size, &character);
    bool completes_return = character == '\n' && keyboard->after_return;
    if (!typing && looks_pasted(bytes, size)) {
        keyboard->in_burst = true;
    }
    keyboard->after_return = character == '\r';
    keyboard->start += (size_t)MAX(used, 1);
    if (used <= 0 || completes_return) {
        return NO_KEY;
    }
    if (!keyboard->in_paste && !keyboard->in_burst) {
        return key_from_character(key, character) ? FOUND_KEY : NO_KEY;
    }

    key->kind = KEY_KIND_PASTED;
    key->character =
        character == '\r' || character == '\n' || character == '\t' ? ' ' : (uint32_t)character;
    return text_codepoint_is_clean((int32_t)key->character) ? FOUND_KEY : NO_KEY;
}

static bool begins_sequence(const uint8_t *bytes, size_t size)
{
    return bytes[0] == ESC && (size == 1 || bytes[1] == '[' || bytes[1] == 'O');
}

static enum outcome read_sequence(struct keyboard *keyboard, bool timed_out, struct key *key)
{
    struct sequence sequence;
    size_t size = keyboard->end - keyboard->start;
    size_t used = sequence_scan(&sequence, keyboard->waiting + keyboard->start, size);
    if (used == 0 && !timed_out) {
        return NEEDS_MORE;
    }

    keyboard->start += used > 0 ? used : size;
    keyboard->after_return = false;
    return sequence.final != 0 ? interpret(keyboard, &sequence, key) : NO_KEY;
}

/* ESC before a key means Alt. Before anything else, such as the terminal's answer to a query or a
 * second Esc, it is the Esc key. */
static enum outcome read_after_escape(struct keyboard *keyboard, bool timed_out, struct key *key)
{
    const uint8_t *rest = keyboard->waiting + keyboard->start + 1;
    size_t size = keyboard->end - keyboard->start - 1;
    struct sequence sequence = {0};
    bool is_sequence = begins_sequence(rest, size);
    bool is_whole = is_sequence ? sequence_scan(&sequence, rest, size) > 0
                                : (size_t)utf8proc_utf8class[rest[0]] <= size;
    if (!is_whole && !timed_out) {
        return NEEDS_MORE;
    }
    if (rest[0] == ESC && !(is_whole && sequence_name_key(&sequence, &(struct key){0}))) {
        return read_character(keyboard, true, timed_out, key);
    }

    keyboard->start++;
    enum outcome outcome = is_sequence ? read_sequence(keyboard, timed_out, key)
                                       : read_character(keyboard, true, timed_out, key);
    if (outcome == FOUND_KEY && key->kind == KEY_KIND_KEY && !key_is(key, "ctrl-c")) {
        key_add_modifier(key, "alt-");
    }
    return outcome;
}

static enum outcome read_one(struct keyboard *keyboard, bool typing, bool timed_out,
                             struct key *key)
{
    const uint8_t *bytes = keyboard->waiting + keyboard->start;
    size_t size = keyboard->end - keyboard->start;
    if (bytes[0] != ESC || (size == 1 && timed_out)) {
        return read_character(keyboard, typing, timed_out, key);
    }
    if (begins_sequence(bytes, size)) {
        return read_sequence(keyboard, timed_out, key);
    }
    return keyboard->in_paste ? read_character(keyboard, typing, timed_out, key)
                              : read_after_escape(keyboard, timed_out, key);
}

bool keyboard_next(struct keyboard *keyboard, bool typing, int64_t now_ms, struct key *key)
{
    enum outcome outcome = NO_KEY;
    while (outcome == NO_KEY && keyboard->start < keyboard->end) {
        *key = (struct key){.stroke = keyboard->reports_releases ? STROKE_DOWN : STROKE_TAP};
        outcome = read_one(keyboard, typing, now_ms >= keyboard_due_ms(keyboard), key);
    }

    /* A paste whose end was lost must not swallow the keyboard. */
    if (outcome == NO_KEY && now_ms >= keyboard_due_ms(keyboard)) {
        keyboard->in_paste = false;
    }
    return outcome == FOUND_KEY;
}
