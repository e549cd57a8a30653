#include "tui-client/term/sequence.h"

#include <ctype.h>
#include <utf8proc.h>

#include "base/text.h"

enum {
    DELETE = 0x7F,
    MAX_SIZE = 64,
    LAST_CODEPOINT = 0x10FFFF,

    MODIFIER_SHIFT = 1,
    MODIFIER_ALT = 2,
    MODIFIER_CONTROL = 4,
    MODIFIER_SUPER = 8, /* which is Meta to xterm */
    MODIFIER_META = 32,
    EVENT_REPEAT = 2,
    EVENT_RELEASE = 3,

    /* The kitty protocol numbers the keys that type nothing in Unicode's private use area. */
    KITTY_FIRST_PRIVATE = 57344,
    KITTY_LAST_PRIVATE = 63743,
    KITTY_FIRST_KEYPAD = 57399,
    FIRST_NON_LATIN = 0x370,

    MOUSE_BUTTONS = 3,
    MOUSE_NO_BUTTON = 3,
    MOUSE_MOVED = 32,
    MOUSE_WHEEL = 64,
    MOUSE_EXTRA_BUTTON = 128,
    OLD_MOUSE_SIZE = 6,
};

struct function_key {
    char introducer; /* 0 for either */
    char final;
    int number; /* before a ~ */
    const char *name;
};

static const struct function_key function_keys[] = {
    {0, 'A', 0, "up"},
    {0, 'B', 0, "down"},
    {0, 'C', 0, "right"},
    {0, 'D', 0, "left"},
    {0, 'H', 0, "home"},
    {0, 'F', 0, "end"},
    {0, 'P', 0, "f1"},
    {0, 'Z', 0, "shift-tab"},
    {0, 'c', 0, "shift-right"},
    {0, 'd', 0, "shift-left"},
    {0, '~', 1, "home"},
    {0, '~', 2, "insert"},
    {0, '~', 3, "delete"},
    {0, '~', 4, "end"},
    {0, '~', 5, "page-up"},
    {0, '~', 6, "page-down"},
    {0, '~', 7, "home"},
    {0, '~', 8, "end"},
    {0, '~', 11, "f1"},

    /* The keypad's middle key without Num Lock, from xterm, the Linux console and kitty. */
    {0, 'E', 0, "5"},
    {'[', 'G', 0, "5"},
    {'[', '~', 57427, "5"},

    {'O', 'M', 0, "enter"},
    {'O', 'X', 0, "="},
};

/* The keypad in application mode, from ESC O j to ESC O y. */
static const char *const application_keypad[] = {"*", "+", ",", "-", ".", "/", "0", "1",
                                                 "2", "3", "4", "5", "6", "7", "8", "9"};

/* From KITTY_FIRST_KEYPAD on. */
static const char *const kitty_keypad[] = {
    "0",  "1",    "2",       "3",         "4",    "5",     "6",      "7",      "8",    "9",
    ".",  "/",    "*",       "-",         "+",    "enter", "=",      ",",      "left", "right",
    "up", "down", "page-up", "page-down", "home", "end",   "insert", "delete", "5"};

/* A terminal that lacks the newer form sends ESC [ M and three bytes, each a number plus 32. */
static size_t scan_old_mouse(struct sequence *sequence, const uint8_t *bytes, size_t size)
{
    if (size < OLD_MOUSE_SIZE) {
        return 0;
    }

    for (int i = 0; i < SEQUENCE_PARAMETERS; i++) {
        sequence->parameters[i][0] = MAX(bytes[3 + i] - ' ', 0);
    }
    int code = sequence->parameters[0][0];
    bool is_release = (code & (MOUSE_BUTTONS | MOUSE_MOVED | MOUSE_WHEEL)) == MOUSE_NO_BUTTON;
    sequence->parameters[0][0] = is_release ? 0 : code;
    sequence->prefix = '<';
    sequence->final = is_release ? 'm' : 'M';
    return OLD_MOUSE_SIZE;
}

size_t sequence_scan(struct sequence *sequence, const uint8_t *bytes, size_t size)
{
    int parameter = 0;
    int part = 0;
    *sequence = (struct sequence){.introducer = (char)(size > 1 ? bytes[1] : 0)};
    if (size > 2 && bytes[1] == '[' && bytes[2] == 'M') {
        return scan_old_mouse(sequence, bytes, size);
    }

    for (size_t at = 2; at < size; at++) {
        uint8_t byte = bytes[at];
        if (byte < ' ' || byte >= DELETE || at == MAX_SIZE) {
            return at;
        }

        /* The Linux console's function keys are ESC [ [ and a letter. */
        if (byte == '[' && at == 2) {
            sequence->prefix = '[';
        } else if (byte >= '@') {
            sequence->final = (char)byte;
            return at + 1;
        } else if (byte == ';') {
            parameter++;
            part = 0;
        } else if (byte == ':') {
            part++;
        } else if (!isdigit(byte)) {
            sequence->prefix = (char)byte;
        } else if (parameter < SEQUENCE_PARAMETERS && part < SEQUENCE_PARTS) {
            int *value = &sequence->parameters[parameter][part];
            *value = MIN(*value * 10 + byte - '0', LAST_CODEPOINT + 1);
        }
    }
    return 0;
}

/* NULL unless it is a cursor, editing or keypad key. */
static const char *find_function_key(const struct sequence *sequence)
{
    int number = sequence->parameters[0][0];
    if (sequence->prefix != 0) {
        return sequence->prefix == '[' && sequence->final == 'A' ? "f1" : NULL;
    }
    if (sequence->introducer == 'O' && sequence->final >= 'j' && sequence->final <= 'y') {
        return application_keypad[sequence->final - 'j'];
    }
    if (sequence->final == 'u') {
        int index = number - KITTY_FIRST_KEYPAD;
        return index >= 0 && index < COUNT_OF(kitty_keypad) ? kitty_keypad[index] : NULL;
    }

    for (int i = 0; i < COUNT_OF(function_keys); i++) {
        const struct function_key *row = &function_keys[i];
        if (row->final == sequence->final && (row->final != '~' || row->number == number) &&
            (row->introducer == 0 || row->introducer == sequence->introducer)) {
            return row->name;
        }
    }
    return NULL;
}

static void name_function_key(struct key *key, const char *name, int modifiers)
{
    TEXT_COPY(key->name, name);
    if (name[1] == '\0') {
        /* The keypad is the same in every layout. */
        key->character = (uint32_t)name[0];
        key->us_character = name[0];
    } else if ((modifiers & MODIFIER_SHIFT) && (key_is(key, "left") || key_is(key, "right"))) {
        key_add_modifier(key, "shift-");
    }
}

/* ESC [ code:shifted:us ; modifiers:event ; text u */
static bool name_kitty_key(struct key *key, const struct sequence *sequence, int modifiers)
{
    int code = sequence->parameters[0][0];
    int shifted = sequence->parameters[0][1];
    int us_code = sequence->parameters[0][2];
    int text = sequence->parameters[2][0];
    if (code >= KITTY_FIRST_PRIVATE && code <= KITTY_LAST_PRIVATE) {
        return false;
    }

    /* A Latin layout has every letter somewhere, so only its digits go by their place. */
    bool is_us_letter = us_code >= 'a' && us_code <= 'z';
    if ((is_us_letter && code >= FIRST_NON_LATIN) || (us_code >= '0' && us_code <= '9')) {
        key->us_character = (char)us_code;
    }

    int letter = key->us_character != 0 ? key->us_character : code;
    if ((modifiers & MODIFIER_CONTROL) && key->stroke != STROKE_UP && letter > ' ' &&
        letter != DELETE) {
        if (letter >= 'a' && letter <= 'z') {
            return key_from_character(key, letter - 'a' + 1);
        }
        bool is_known = key_from_character(key, letter);
        key_add_modifier(key, "ctrl-");
        return is_known;
    }

    if (modifiers & MODIFIER_SHIFT) {
        if (code == '\t') {
            TEXT_COPY(key->name, "shift-tab");
            return true;
        }
        code = shifted != 0 ? shifted : utf8proc_toupper(code);
    }
    return key_from_character(key, text != 0 ? text : code);
}

bool sequence_name_mouse(const struct sequence *sequence, struct key *key)
{
    static const char *const buttons[] = {"left", "", "right", ""};
    static const char *const wheels[] = {"up", "down", "", ""};

    int code = sequence->parameters[0][0];
    if (sequence->prefix != '<' || (sequence->final != 'M' && sequence->final != 'm')) {
        return false;
    }

    *key = (struct key){KEY_KIND_MOUSE, .stroke = sequence->final == 'M' ? STROKE_DOWN : STROKE_UP,
                        .column = sequence->parameters[1][0], .row = sequence->parameters[2][0]};
    if ((code & (MOUSE_MOVED | MOUSE_EXTRA_BUTTON)) == 0) {
        TEXT_COPY(key->name, ((code & MOUSE_WHEEL) != 0 ? wheels : buttons)[code & MOUSE_BUTTONS]);
    }
    return true;
}

bool sequence_name_key(const struct sequence *sequence, struct key *key)
{
    int modifiers = MAX(sequence->parameters[1][0] - 1, 0);
    int event = sequence->parameters[1][1];
    if (event == EVENT_REPEAT || event == EVENT_RELEASE) {
        key->stroke = event == EVENT_REPEAT ? STROKE_REPEAT : STROKE_UP;
    }

    const char *name = find_function_key(sequence);
    if (name != NULL) {
        name_function_key(key, name, modifiers);
    } else if (sequence->prefix != 0 || sequence->final != 'u' ||
               !name_kitty_key(key, sequence, modifiers)) {
        return false;
    }

    /* A release has to match its press, whatever has been pressed since. */
    if ((modifiers & (MODIFIER_ALT | MODIFIER_SUPER | MODIFIER_META)) && key->stroke != STROKE_UP) {
        key_add_modifier(key, "alt-");
    }
    return true;
}
