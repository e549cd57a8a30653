/* Turns the window's events into the app's keys. */
#include "gfx-client/draw/gfx.h"

#include "gfx-client/window/keyboard.h"

#include <math.h>
#include <utf8proc.h>

static void strike(struct gfx *gfx, const char *name, enum stroke stroke)
{
    struct key key = {.stroke = stroke,
                      .character =
                          name[1] == '\0' && !input_is_typing(&gfx->app) ? (uint8_t)name[0] : 0};
    TEXT_COPY(key.name, name);
    input_take_key(&gfx->app, &key);
}

static void type_text(struct gfx *gfx, const char *text, enum key_kind kind)
{
    char clean[CHAT_SIZE];
    TEXT_COPY(clean, text);
    for (const char *at = clean; *at != '\0';) {
        int32_t character;
        at += utf8proc_iterate((const uint8_t *)at, -1, &character);
        input_take_key(&gfx->app, &(struct key){kind, .character = (uint32_t)character});
    }
}

static void paste(struct gfx *gfx)
{
    char *text = SDL_GetClipboardText();
    type_text(gfx, text, KEY_KIND_PASTED);
    SDL_free(text);
}

static void take_key(struct gfx *gfx, const SDL_KeyboardEvent *event)
{
    struct app *app = &gfx->app;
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
        paste(gfx);
    } else {
        gfx->mouse_aims &= !key_is(&key, app->options.keys[ACTION_LEFT]) &&
                           !key_is(&key, app->options.keys[ACTION_RIGHT]);
        input_take_key(app, &key);
    }
}

static void take_text(struct gfx *gfx, const char *text)
{
    gfx->composition[0] = '\0';
    if (input_is_typing(&gfx->app) && !gfx->key_was_a_command) {
        type_text(gfx, text, KEY_KIND_KEY);
    }
}

static bool has_the_helm(const struct gfx *gfx)
{
    const struct app *app = &gfx->app;
    return app->view == &view_match && app->dialog.kind == DIALOG_NONE && !app->shows_help &&
           !app->typing;
}

static void take_click(struct gfx *gfx)
{
    for (int i = gfx->hotspot_count - 1; i >= 0; i--) {
        struct hotspot hotspot = gfx->hotspots[i];
        if (!box_contains(hotspot.box, gfx->mouse)) {
            continue;
        }

        /* They belong to a screen that this click may close. */
        gfx->hotspot_count = 0;
        if (hotspot.prepare != NULL) {
            hotspot.prepare(&gfx->app, (gfx->mouse.x - hotspot.box.x) / hotspot.box.width);
        }
        if (hotspot.cursor != NULL) {
            *hotspot.cursor = hotspot.row;
        }
        if (hotspot.key != NULL) {
            gfx->app.typing &= gfx->app.dialog.kind != DIALOG_NONE;
            strike(gfx, hotspot.key, STROKE_TAP);
        }
        return;
    }

    if (has_the_helm(gfx) && box_contains(gfx->camera.box, gfx->mouse)) {
        strike(gfx, gfx->app.options.keys[ACTION_FIRE], STROKE_DOWN);
    }
}

void events_take(struct gfx *gfx, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT:
        app_quit(&gfx->app);
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        take_key(gfx, &event->key);
        break;
    case SDL_TEXTINPUT:
        take_text(gfx, event->text.text);
        break;
    case SDL_TEXTEDITING:
        TEXT_COPY(gfx->composition, input_is_typing(&gfx->app) ? event->edit.text : "");
        break;
    case SDL_MOUSEMOTION:
        gfx->mouse = display_locate(&gfx->display, event->motion.x, event->motion.y);
        gfx->mouse_aims = true;
        break;
    case SDL_MOUSEBUTTONDOWN:
        gfx->mouse = display_locate(&gfx->display, event->button.x, event->button.y);
        if (event->button.button == SDL_BUTTON_LEFT) {
            take_click(gfx);
        }
        break;
    case SDL_MOUSEBUTTONUP:
        strike(gfx, gfx->app.options.keys[ACTION_FIRE], STROKE_UP);
        break;
    case SDL_MOUSEWHEEL:
        if (event->wheel.y != 0 && !gfx->app.binds_key) {
            strike(gfx, event->wheel.y > 0 ? "up" : "down", STROKE_TAP);
        }
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            input_take_key(&gfx->app, &(struct key){KEY_KIND_UNFOCUSED});
        }
        break;
    default:
        break;
    }
}

void events_follow_typing(struct gfx *gfx)
{
    bool typing = input_is_typing(&gfx->app);
    if (typing && !SDL_IsTextInputActive()) {
        SDL_StartTextInput();
    } else if (!typing && SDL_IsTextInputActive()) {
        SDL_StopTextInput();
        gfx->composition[0] = '\0';
    }
}

void events_follow_mouse(struct gfx *gfx)
{
    struct app *app = &gfx->app;
    const struct scene_vehicle *own = app->match.scene.own;
    if (gfx->mouse_aims && has_the_helm(gfx) && own != NULL &&
        box_contains(gfx->camera.box, gfx->mouse)) {
        struct spot at = camera_project(&gfx->camera, own->at);
        float radians = atan2f(gfx->mouse.y - at.y, gfx->mouse.x - at.x);
        helm_aim(&app->match.helm, &app->client->play->prediction,
                 (int32_t)(radians * HALF_TURN / (float)M_PI), app->now_ms);
    }
}
