#include "gfx-client/window/keyboard.h"

#include <utf8proc.h>

#include "base/text.h"

static const struct {
    SDL_Keycode code;
    const char *name;
    const char *without_num_lock; /* NULL for the same */
} named_keys[] = {
    {SDLK_UP, "up"},
    {SDLK_DOWN, "down"},
    {SDLK_LEFT, "left"},
    {SDLK_RIGHT, "right"},
    {SDLK_RETURN, "enter"},
    {SDLK_ESCAPE, "esc"},
    {SDLK_TAB, "tab"},
    {SDLK_BACKSPACE, "backspace"},
    {SDLK_DELETE, "delete"},
    {SDLK_HOME, "home"},
    {SDLK_END, "end"},
    {SDLK_PAGEUP, "page-up"},
    {SDLK_PAGEDOWN, "page-down"},
    {SDLK_F1, "f1"},
    {SDLK_F11, "f11"},
    {SDLK_KP_ENTER, "enter"},
    {SDLK_KP_0, "0", "insert"},
    {SDLK_KP_1, "1", "end"},
    {SDLK_KP_2, "2", "down"},
    {SDLK_KP_3, "3", "page-down"},
    {SDLK_KP_4, "4", "left"},
    {SDLK_KP_5, "5"},
    {SDLK_KP_6, "6", "right"},
    {SDLK_KP_7, "7", "home"},
    {SDLK_KP_8, "8", "up"},
    {SDLK_KP_9, "9", "page-up"},
    {SDLK_KP_PERIOD, ".", "delete"},
    {SDLK_KP_DIVIDE, "/"},
    {SDLK_KP_MULTIPLY, "*"},
    {SDLK_KP_MINUS, "-"},
    {SDLK_KP_PLUS, "+"},
};

static const char *find_name(const SDL_Keysym *symbol)
{
    for (int i = 0; i < COUNT_OF(named_keys); i++) {
        if (named_keys[i].code == symbol->sym) {
            const char *other = named_keys[i].without_num_lock;
            return other != NULL && !(symbol->mod & KMOD_NUM) ? other : named_keys[i].name;
        }
    }
    return NULL;
}

/* The US letter in this key's place, if the layout has that letter nowhere; or 0. */
static char missing_letter(const SDL_Keysym *symbol)
{
    if (symbol->scancode < SDL_SCANCODE_A || symbol->scancode > SDL_SCANCODE_Z) {
        return 0;
    }

    int letter = 'a' + ((int)symbol->scancode - SDL_SCANCODE_A);
    return (char)(SDL_GetScancodeFromKey(letter) == SDL_SCANCODE_UNKNOWN ? letter : 0);
}

static bool name_character_key(const SDL_Keysym *symbol, struct key *key)
{
    /* Digits go by their place, since some layouts need Shift for them. */
    int32_t character = symbol->sym;
    if (symbol->scancode >= SDL_SCANCODE_1 && symbol->scancode <= SDL_SCANCODE_9) {
        character = '1' + ((int)symbol->scancode - SDL_SCANCODE_1);
    }

    key->us_character = missing_letter(symbol);
    if (character < ' ' || !utf8proc_codepoint_valid(character)) {
        character = (uint8_t)key->us_character;
    }
    if (!key_from_character(key, character)) {
        return false;
    }

    if (symbol->mod & KMOD_SHIFT) {
        key->character = (uint32_t)utf8proc_toupper(character);
    }
    if ((symbol->mod & KMOD_CTRL) && character != ' ') {
        key_add_modifier(key, "ctrl-");
    }
    return true;
}

bool keyboard_name_key(const SDL_KeyboardEvent *event, struct key *key)
{
    const SDL_Keysym *symbol = &event->keysym;
    enum stroke press = event->repeat ? STROKE_REPEAT : STROKE_DOWN;
    *key = (struct key){.stroke = event->type == SDL_KEYUP ? STROKE_UP : press};

    const char *name = find_name(symbol);
    if (name != NULL && name[1] == '\0') {
        key_from_character(key, name[0]);
        key->us_character = name[0];
    } else if (name != NULL) {
        TEXT_COPY(key->name, name);
    } else if (!name_character_key(symbol, key)) {
        return false;
    }

    if ((symbol->mod & KMOD_SHIFT) && (key_is(key, "left") || key_is(key, "right"))) {
        key_add_modifier(key, "shift-");
    }

    /* The right-hand Alt is AltGr in many layouts. A release has to match its press. */
    if ((symbol->mod & KMOD_LALT) && key->stroke != STROKE_UP) {
        key_add_modifier(key, "alt-");
    }
    return true;
}

bool keyboard_types_question_mark(const SDL_Keysym *symbol)
{
    if (!(symbol->mod & KMOD_SHIFT)) {
        return symbol->sym == SDLK_QUESTION;
    }

    switch (symbol->scancode) {
    case SDL_SCANCODE_SLASH: /* US, Greek, Hebrew, Arabic */
    case SDL_SCANCODE_MINUS: /* German, Nordic, Spanish, Italian, Turkish */
        return symbol->sym != SDLK_MINUS && (symbol->sym < SDLK_a || symbol->sym > SDLK_z);
    case SDL_SCANCODE_M: /* French */
        return symbol->sym == SDLK_COMMA;
    case SDL_SCANCODE_COMMA: /* Czech, Slovak, Hungarian */
        return SDL_GetKeyFromScancode(SDL_SCANCODE_SLASH) == SDLK_MINUS;
    case SDL_SCANCODE_7: /* Russian, Ukrainian */
        return SDL_GetKeyFromScancode(SDL_SCANCODE_SLASH) == SDLK_PERIOD &&
               SDL_GetScancodeFromKey(SDLK_q) == SDL_SCANCODE_UNKNOWN;
    default:
        return symbol->sym == SDLK_SLASH; /* Dvorak */
    }
}

bool keyboard_pastes(const SDL_Keysym *symbol)
{
    return (symbol->mod & KMOD_CTRL) && (symbol->sym == SDLK_v || missing_letter(symbol) == 'v');
}
