#include "gfx-client/window/events.h"

#include <utf8proc.h>

#include "client/app/input.h"
#include "client/screens/match.h"
#include "gfx-client/window/keyboard.h"

static void type_text(struct app *app, const char *text, enum key_kind kind)
{
    char clean[CHAT_SIZE];
    TEXT_COPY(clean, text);
    for (const char *at = clean; *at != '\0';) {
        int32_t character;
        at += utf8proc_iterate((const uint8_t *)at, -1, &character);
        input_take_key(app, &(struct key){kind, .character = (uint32_t)character});
    }
}

static void paste(struct app *app)
{
    char *text = SDL_GetClipboardText();
    type_text(app, text, KEY_KIND_PASTED);
    SDL_free(text);
}

static void take_key(struct gfx *gfx, struct app *app, const SDL_KeyboardEvent *event)
{
    struct key key;
    gfx->key_was_a_command =
        event->type == SDL_KEYDOWN && (!input_is_typing(app) || (event->keysym.mod & KMOD_LALT));
    if (gfx->composition[0] != '\0' || !keyboard_name_key(event, &key)) {
        return;
    }

    /* Its text follows, unless it came so soon after the field opened that text was still off. */
    bool typing = input_is_typing(app);
    if (typing && key.character != 0 && key.stroke != STROKE_UP && SDL_IsTextInputActive()) {
        return;
    }

    /* A release keeps its key's own name, as Shift may have come after the press. */
    if (key.character != 0 && key.stroke != STROKE_UP &&
        keyboard_types_question_mark(&event->keysym)) {
        key = (struct key){.name = "?", .character = '?', .stroke = key.stroke};
    }

    if (key_is(&key, "f11")) {
        if (key.stroke == STROKE_DOWN) {
            app->options.full_screen = !app->options.full_screen;
            app_save_options(app);
        }
    } else if (keyboard_pastes(&event->keysym) && key.stroke == STROKE_DOWN) {
        paste(app);
    } else {
        input_take_key(app, &key);
    }
}

static void take_text(struct gfx *gfx, struct app *app, const char *text)
{
    gfx->composition[0] = '\0';
    if (input_is_typing(app) && !gfx->key_was_a_command) {
        type_text(app, text, KEY_KIND_KEY);
    }
}

static bool is_on_field(const struct gfx *gfx)
{
    return input_has_helm(gfx->app) && gfx->app->match.has_picture &&
           box_contains(gfx->camera.box, gfx->mouse);
}

static void take_click(struct gfx *gfx, struct app *app, int button)
{
    for (int i = gfx->hotspot_count - 1; i >= 0 && button == SDL_BUTTON_LEFT; i--) {
        struct hotspot hotspot = gfx->hotspots[i];
        if (box_contains(hotspot.box, gfx->mouse) &&
            (hotspot.aim == NULL || hotspot.aim(gfx, &hotspot.click))) {
            /* They belong to a screen that this click may close. */
            gfx->hotspot_count = 0;
            input_take_click(app, &hotspot.click,
                             (gfx->mouse.x - hotspot.box.x) / hotspot.box.width);
            return;
        }
    }

    if (is_on_field(gfx) && (button == SDL_BUTTON_LEFT || button == SDL_BUTTON_RIGHT)) {
        input_click_map(app, camera_locate(&gfx->camera, gfx->mouse), button == SDL_BUTTON_LEFT);
    }
}

/* In a match the arrows would change the speed, so there it only scrolls the scores. */
static void take_wheel(struct app *app, bool is_up)
{
    bool is_over_match = (app_shows(app, SCREEN_MATCH) || app_shows(app, SCREEN_WATCH)) &&
                         app->dialog.kind == DIALOG_NONE;
    if (!is_over_match) {
        input_strike(app, is_up ? "up" : "down", STROKE_TAP);
    } else if (app->match.has_picture && match_shows_scoreboard(app)) {
        input_strike(app, is_up ? "page-up" : "page-down", STROKE_TAP);
    }
}

void events_take(struct gfx *gfx, struct app *app, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT:
        app_quit(app);
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        gfx->mouse_is_idle = gfx->mouse_is_idle || event->type == SDL_KEYDOWN;
        take_key(gfx, app, &event->key);
        break;
    case SDL_TEXTINPUT:
        take_text(gfx, app, event->text.text);
        break;
    case SDL_TEXTEDITING:
        TEXT_COPY(gfx->composition, input_is_typing(app) ? event->edit.text : "");
        break;
    case SDL_MOUSEMOTION:
        gfx->mouse = display_locate(&gfx->display, event->motion.x, event->motion.y);
        gfx->mouse_is_idle = false;
        app->nav.touched_ms = app->now_ms;
        app->match.follows_mouse = app->match.follows_mouse || is_on_field(gfx);
        break;
    case SDL_MOUSEBUTTONDOWN:
        gfx->mouse = display_locate(&gfx->display, event->button.x, event->button.y);
        input_note_presence(app);
        take_click(gfx, app, event->button.button);
        break;
    case SDL_MOUSEBUTTONUP:
        if (event->button.button == SDL_BUTTON_LEFT) {
            input_strike(app, app->options.keys[ACTION_FIRE], STROKE_UP);
        }
        break;
    case SDL_MOUSEWHEEL:
        if (event->wheel.y != 0 && !app->keys.is_binding) {
            take_wheel(app, event->wheel.y > 0);
        }
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            input_take_key(app, &(struct key){KEY_KIND_UNFOCUSED});
        }
        break;
    default:
        break;
    }
}

void events_follow_typing(struct gfx *gfx, const struct app *app)
{
    bool typing = input_is_typing(app);
    if (typing && !SDL_IsTextInputActive()) {
        SDL_StartTextInput();
    } else if (!typing && SDL_IsTextInputActive()) {
        SDL_StopTextInput();
        gfx->composition[0] = '\0';
    }
}

void events_follow_mouse(const struct gfx *gfx, struct app *app)
{
    if (is_on_field(gfx)) {
        input_point_at(app, camera_locate(&gfx->camera, gfx->mouse));
    }
}
