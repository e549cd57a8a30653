#include "gfx-client/window/events.h"

#include <math.h>
#include <utf8proc.h>

#include "client/app/input.h"
#include "gfx-client/window/keyboard.h"

static void strike(struct app *app, const char *name, enum stroke stroke)
{
    struct key key = {.stroke = stroke,
                      .character = name[1] == '\0' && !input_is_typing(app) ? (uint8_t)name[0] : 0};
    TEXT_COPY(key.name, name);
    input_take_key(app, &key);
}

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
        if (key_is(&key, app->options.keys[ACTION_LEFT]) ||
            key_is(&key, app->options.keys[ACTION_RIGHT])) {
            gfx->mouse_aims = false;
        }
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

static bool has_the_helm(const struct app *app)
{
    return app_shows(app, SCREEN_MATCH) && app->dialog.kind == DIALOG_NONE &&
           !app->nav.shows_help && !app->chat.is_typing;
}

static void move_cursor(struct app *app, enum cursor cursor, int row)
{
    if (cursor == CURSOR_ROW) {
        app->nav.cursor = row;
    } else if (cursor == CURSOR_POINT) {
        app->lobby.point = row;
    } else if (cursor == CURSOR_CHOICE) {
        app->dialog.chosen = row;
    }
}

static void take_click(struct gfx *gfx, struct app *app)
{
    for (int i = gfx->hotspot_count - 1; i >= 0; i--) {
        struct hotspot hotspot = gfx->hotspots[i];
        if (!box_contains(hotspot.box, gfx->mouse)) {
            continue;
        }

        /* They belong to a screen that this click may close. */
        gfx->hotspot_count = 0;
        if (hotspot.prepare != NULL) {
            hotspot.prepare(app, (gfx->mouse.x - hotspot.box.x) / hotspot.box.width);
        }
        move_cursor(app, hotspot.cursor, hotspot.row);
        if (hotspot.key != NULL) {
            if (app->dialog.kind == DIALOG_NONE) {
                app->chat.is_typing = false;
            }
            strike(app, hotspot.key, STROKE_TAP);
        }
        return;
    }

    if (has_the_helm(app) && box_contains(gfx->camera.box, gfx->mouse)) {
        strike(app, app->options.keys[ACTION_FIRE], STROKE_DOWN);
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
        gfx->mouse_aims = true;
        break;
    case SDL_MOUSEBUTTONDOWN:
        gfx->mouse = display_locate(&gfx->display, event->button.x, event->button.y);
        if (event->button.button == SDL_BUTTON_LEFT) {
            take_click(gfx, app);
        }
        break;
    case SDL_MOUSEBUTTONUP:
        strike(app, app->options.keys[ACTION_FIRE], STROKE_UP);
        break;
    case SDL_MOUSEWHEEL:
        if (event->wheel.y != 0 && !app->keys.is_binding) {
            strike(app, event->wheel.y > 0 ? "up" : "down", STROKE_TAP);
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
    const struct scene_vehicle *own = app->match.scene.own;
    if (gfx->mouse_aims && has_the_helm(app) && own != NULL &&
        box_contains(gfx->camera.box, gfx->mouse)) {
        struct spot at = camera_project(&gfx->camera, own->at);
        float radians = atan2f(gfx->mouse.y - at.y, gfx->mouse.x - at.x);
        helm_aim(&app->match.helm, &app->client->play->prediction,
                 (int32_t)(radians * HALF_TURN / (float)M_PI), app->now_ms);
    }
}
