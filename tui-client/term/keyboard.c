#include "tui-client/term/keyboard.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

#include "base/clock.h"
#include "base/text.h"

enum {
    ESC = 0x1B,
    DELETE = 0x7F,
    /* Only a lone ESC is ambiguous. The rest of a longer sequence can be waited for. */
    SEQUENCE_WAIT_MS = 1000,
    MAX_SEQUENCE = 64,
    MAX_PARAMETERS = 3,
    MAX_PARAMETER_VALUE = 0x10FFFF,

    MODIFIER_SHIFT = 1,
    MODIFIER_CONTROL = 4,
    KITTY_REPORTS_EVENTS = 2,
    KITTY_KEYPAD_ENTER = 57414,
    KITTY_FIRST_PRIVATE = 57344,
    KITTY_LAST_PRIVATE = 63743,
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

/* ESC [ prefix parameter:sub;parameter:sub final */
struct sequence {
    char prefix;
    char final;
    int parameters[MAX_PARAMETERS][2];
};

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

    bool is_lone_escape =
        size == 1 && keyboard->waiting[keyboard->start] == ESC && !keyboard->in_paste;
    return keyboard->fed_ms + (is_lone_escape ? ESCAPE_WAIT_MS : SEQUENCE_WAIT_MS);
}

static enum outcome name_character(struct key *key, int32_t character)
{
    if (character == '\r' || character == '\n') {
        TEXT_COPY(key->name, "enter");
    } else if (character == '\b' || character == DELETE) {
        TEXT_COPY(key->name, "backspace");
    } else if (character == '\t') {
        TEXT_COPY(key->name, "tab");
    } else if (character == ESC) {
        TEXT_COPY(key->name, "esc");
    } else if (character >= 1 && character <= 26) {
        TEXT_FORMAT(key->name, "ctrl-%c", 'a' + character - 1);
    } else if (!text_codepoint_is_clean(character)) {
        return NO_KEY;
    } else if (character == ' ') {
        TEXT_COPY(key->name, "space");
        key->character = ' ';
    } else {
        key->name[utf8proc_encode_char(utf8proc_tolower(character), (uint8_t *)key->name)] = '\0';
        key->character = (uint32_t)character;
    }
    return FOUND_KEY;
}

static enum outcome name_kitty_key(struct key *key, int code, int modifiers)
{
    if (code == KITTY_KEYPAD_ENTER) {
        code = '\r';
    }
    if (code >= KITTY_FIRST_PRIVATE && code <= KITTY_LAST_PRIVATE) {
        return NO_KEY;
    }
    if (code >= 'a' && code <= 'z' && (modifiers & MODIFIER_CONTROL)) {
        code -= 'a' - 1;
    } else if (code >= 'a' && code <= 'z' && (modifiers & MODIFIER_SHIFT)) {
        code = toupper(code);
    }
    return name_character(key, code);
}

static enum outcome name_function_key(struct key *key, const struct sequence *sequence,
                                      int modifiers)
{
    static const struct {
        char final;
        int number; /* before a ~ */
        const char *name;
    } names[] = {
        {'A', 0, "up"},          {'B', 0, "down"},  {'C', 0, "right"},
        {'D', 0, "left"},        {'H', 0, "home"},  {'F', 0, "end"},
        {'Z', 0, "shift-tab"},   {'M', 0, "enter"}, {'d', 0, "shift-left"},
        {'c', 0, "shift-right"}, {'~', 1, "home"},  {'~', 2, "insert"},
        {'~', 3, "delete"},      {'~', 4, "end"},   {'~', 5, "page-up"},
        {'~', 6, "page-down"},   {'~', 7, "home"},  {'~', 8, "end"},
    };

    for (int i = 0; i < COUNT_OF(names); i++) {
        if (names[i].final == sequence->final &&
            (sequence->final != '~' || names[i].number == sequence->parameters[0][0])) {
            bool shifted =
                (modifiers & MODIFIER_SHIFT) && (sequence->final == 'C' || sequence->final == 'D');
            TEXT_FORMAT(key->name, "%s%s", shifted ? "shift-" : "", names[i].name);
            return FOUND_KEY;
        }
    }
    return NO_KEY;
}

static enum outcome interpret(struct keyboard *keyboard, const struct sequence *sequence,
                              struct key *key)
{
    int first = sequence->parameters[0][0];
    int modifiers = MAX(sequence->parameters[1][0] - 1, 0);
    int event = sequence->parameters[1][1];

    if (sequence->final == '~' && (first == PASTE_BEGINS || first == PASTE_ENDS)) {
        keyboard->in_paste = first == PASTE_BEGINS;
        return NO_KEY;
    }
    if (sequence->prefix == '?' && sequence->final == 'u') {
        keyboard->reports_releases = (first & KITTY_REPORTS_EVENTS) != 0;
    }
    if (sequence->final == 'R') {
        *key = (struct key){.kind = KEY_KIND_POSITION, .column = sequence->parameters[1][0]};
        return FOUND_KEY;
    }
    if (sequence->prefix != 0 || keyboard->in_paste) {
        return NO_KEY;
    }
    if (sequence->final == 'O') {
        key->kind = KEY_KIND_UNFOCUSED;
        return FOUND_KEY;
    }

    if (event == 2 || event == 3) {
        key->stroke = event == 2 ? STROKE_REPEAT : STROKE_UP;
    }
    return sequence->final == 'u' ? name_kitty_key(key, first, modifiers)
                                  : name_function_key(key, sequence, modifiers);
}

/* Returns its size, or 0 if it isn't all there. */
static size_t scan_sequence(const uint8_t *bytes, size_t size, struct sequence *sequence)
{
    int parameter = 0;
    int sub = 0;
    for (size_t at = 2; at < size; at++) {
        uint8_t byte = bytes[at];
        if (byte < ' ' || byte >= DELETE || at == MAX_SEQUENCE) {
            return at; /* broken off, and means nothing */
        }

        /* The Linux console's function keys are ESC [ [ and a letter. */
        if (byte == '[' && at == 2) {
            sequence->prefix = '[';
        } else if (byte >= '@') {
            sequence->final = (char)byte;
            return at + 1;
        } else if (byte == ';') {
            parameter++;
            sub = 0;
        } else if (byte == ':') {
            sub++;
        } else if (!isdigit(byte)) {
            sequence->prefix = (char)byte;
        } else if (parameter < MAX_PARAMETERS && sub < 2) {
            int *value = &sequence->parameters[parameter][sub];
            *value = MIN(*value * 10 + byte - '0', MAX_PARAMETER_VALUE + 1);
        }
    }
    return 0;
}

static bool looks_pasted(const uint8_t *bytes, size_t size)
{
    bool seen[256] = {false};
    int variety = 0;
    size_t count = 0;
    for (; count < size && bytes[count] != ESC; count++) {
        variety += !seen[bytes[count]];
        seen[bytes[count]] = true;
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
    keyboard->in_burst |= !typing && looks_pasted(bytes, size);
    keyboard->after_return = character == '\r';
    keyboard->start += (size_t)MAX(used, 1);
    if (used <= 0 || completes_return) {
        return NO_KEY;
    }
    if (!keyboard->in_paste && !keyboard->in_burst) {
        return name_character(key, character);
    }

    key->kind = KEY_KIND_PASTED;
    key->character =
        character == '\r' || character == '\n' || character == '\t' ? ' ' : (uint32_t)character;
    return text_codepoint_is_clean((int32_t)key->character) ? FOUND_KEY : NO_KEY;
}

static enum outcome read_one(struct keyboard *keyboard, bool typing, bool timed_out,
                             struct key *key)
{
    const uint8_t *bytes = keyboard->waiting + keyboard->start;
    size_t size = keyboard->end - keyboard->start;
    if (bytes[0] != ESC || (size > 1 && bytes[1] != '[' && bytes[1] != 'O') ||
        (size == 1 && timed_out)) {
        return read_character(keyboard, typing, timed_out, key);
    }

    struct sequence sequence = {0};
    size_t used = scan_sequence(bytes, size, &sequence);
    if (used == 0 && !timed_out) {
        return NEEDS_MORE;
    }

    keyboard->start += used > 0 ? used : size;
    keyboard->after_return = false;
    bool is_keypad_f3 = bytes[1] == 'O' && sequence.final == 'R';
    return sequence.final != 0 && !is_keypad_f3 ? interpret(keyboard, &sequence, key) : NO_KEY;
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
