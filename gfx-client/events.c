/* Turns the window's events into the app's keys. */
#include "gfx-client/gfx.h"

#include <math.h>
#include <utf8proc.h>

static const struct {
    SDL_Keycode code;
    const char *name;
} named_keys[] = {
    {SDLK_UP, "up"},
    {SDLK_DOWN, "down"},
    {SDLK_LEFT, "left"},
    {SDLK_RIGHT, "right"},
    {SDLK_RETURN, "enter"},
    {SDLK_KP_ENTER, "enter"},
    {SDLK_ESCAPE, "esc"},
    {SDLK_TAB, "tab"},
    {SDLK_SPACE, "space"},
    {SDLK_BACKSPACE, "backspace"},
    {SDLK_DELETE, "delete"},
    {SDLK_HOME, "home"},
    {SDLK_END, "end"},
    {SDLK_PAGEUP, "page-up"},
    {SDLK_PAGEDOWN, "page-down"},
};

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

/* False for one that has no name here. Digits go by their place, since some layouts need Shift for
 * them. */
static bool name_key(const SDL_Keysym *symbol, char name[KEY_NAME_SIZE])
{
    const char *control = (symbol->mod & KMOD_CTRL) ? "ctrl-" : "";
    bool is_shifted_arrow =
        (symbol->mod & KMOD_SHIFT) && (symbol->sym == SDLK_LEFT || symbol->sym == SDLK_RIGHT);
    for (int i = 0; i < COUNT_OF(named_keys); i++) {
        if (named_keys[i].code == symbol->sym) {
            text_format(name, KEY_NAME_SIZE, "%s%s", is_shifted_arrow ? "shift-" : "",
                        named_keys[i].name);
            return true;
        }
    }

    bool is_digit = symbol->scancode >= SDL_SCANCODE_1 && symbol->scancode <= SDL_SCANCODE_9;
    int32_t character = is_digit ? '1' + ((int)symbol->scancode - SDL_SCANCODE_1) : symbol->sym;
    uint8_t bytes[5] = {0};
    if (character <= ' ' || !utf8proc_codepoint_valid(character)) {
        return false;
    }
    utf8proc_encode_char(character, bytes);
    text_format(name, KEY_NAME_SIZE, "%s%s", control, (const char *)bytes);
    return true;
}

static void take_key(struct gfx *gfx, const SDL_KeyboardEvent *event)
{
    struct app *app = &gfx->app;
    enum stroke stroke = event->type == SDL_KEYUP ? STROKE_UP
                         : event->repeat          ? STROKE_REPEAT
                                                  : STROKE_DOWN;
    char name[KEY_NAME_SIZE];
    gfx->key_was_a_command = stroke != STROKE_UP && !input_is_typing(app);

    if (event->keysym.sym == SDLK_F11 && stroke == STROKE_DOWN) {
        app->options.full_screen = !app->options.full_screen;
        app_save_options(app);
    } else if (event->keysym.sym == SDLK_v && (event->keysym.mod & KMOD_CTRL) &&
               stroke == STROKE_DOWN) {
        char *text = SDL_GetClipboardText();
        type_text(gfx, text, KEY_KIND_PASTED);
        SDL_free(text);
    } else if (gfx->composition[0] == '\0' && name_key(&event->keysym, name)) {
        gfx->mouse_aims &= strcmp(name, app->options.keys[ACTION_LEFT]) != 0 &&
                           strcmp(name, app->options.keys[ACTION_RIGHT]) != 0;
        strike(gfx, name, stroke);
    }
}

static void take_text(struct gfx *gfx, const char *text)
{
    gfx->composition[0] = '\0';
    if (input_is_typing(&gfx->app) && !gfx->key_was_a_command) {
        type_text(gfx, text, KEY_KIND_KEY);
    } else if (strcmp(text, "?") == 0) {
        /* Which key makes it depends on the layout. */
        strike(gfx, "?", STROKE_TAP);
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
