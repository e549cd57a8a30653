#include "client/app/input.h"

#include "client/app/router.h"
#include "client/ui/common.h"

enum {
    SCROLL_LINES = 3
};

bool input_is_typing(const struct app *app)
{
    return app->dialog.kind == DIALOG_PROMPT ||
           (app->chat.is_typing && app->dialog.kind == DIALOG_NONE);
}

static void type_chat(struct app *app, const struct key *key)
{
    if (key_is(key, "enter")) {
        /* While the link is down, the line waits. */
        app->chat.is_typing = app->chat.line.text[0] != '\0' &&
                              !client_say(app->client, app->chat.channel, app->chat.line.text);
        app->chat.scroll = 0;
    } else if (key_is(key, "esc")) {
        app->chat.is_typing = false;
    } else {
        text_field_take_key(&app->chat.line, key);
    }
}

static void take_paste(struct app *app, const struct key *key)
{
    if (app->dialog.kind == DIALOG_PROMPT) {
        text_field_take_key(&app->dialog.field, key);
    } else if (screen_has_chat(app->nav.screen, app) && app->dialog.kind == DIALOG_NONE) {
        if (!app->chat.is_typing) {
            common_begin_chat(app);
        }
        text_field_take_key(&app->chat.line, key);
    }
}

static void run_shortcut(struct app *app, const struct key *key)
{
    for (const struct shortcut *shortcut = app->nav.screen->shortcuts; shortcut->key != NULL;
         shortcut++) {
        if (shortcut->run != NULL && key_is(key, shortcut->key) &&
            shortcut_applies(shortcut, app)) {
            shortcut->run(app);
            return;
        }
    }
}

static void take_press(struct app *app, const struct key *key)
{
    const struct screen_type *screen = app->nav.screen;
    const struct member_entry *asker = app->client != NULL ? client_seat_asker(app->client) : NULL;
    bool shows_chat = app->client != NULL && screen_has_chat(screen, app) &&
                      !((app_shows(app, SCREEN_MATCH) || app_shows(app, SCREEN_WATCH)) &&
                        app->match.shows_scores);
    if (app->nav.shows_help) {
        app->nav.shows_help = false;
    } else if (app->dialog.kind != DIALOG_NONE) {
        dialog_take_key(&app->dialog, app, key);
    } else if (shows_chat && (key_is(key, "page-up") || key_is(key, "page-down"))) {
        int scroll = app->chat.scroll + (key_is(key, "page-up") ? SCROLL_LINES : -SCROLL_LINES);
        app->chat.scroll = CLAMP(scroll, 0, MAX(app->client->chat.count - 1, 0));
    } else if (app->chat.is_typing) {
        type_chat(app, key);
    } else if (asker != NULL && (key_is(key, "y") || key_is(key, "n"))) {
        client_request(app->client, MESSAGE_ANSWER_SWAP,
                       &(struct answer_swap){asker->id, key_is(key, "y")});
    } else if ((key_is(key, "?") || key_is(key, "f1")) && !app->keys.is_binding) {
        app->nav.shows_help = true;
    } else if (screen->take_key == NULL || !screen->take_key(app, key)) {
        run_shortcut(app, key);
    }
}

/* Holding a key goes on typing, scrolling and steering, but does nothing else a second time. */
static void take_repeat(struct app *app, const struct key *key)
{
    static const char *const moving_keys[] = {"up",    "down",    "left",
                                              "right", "page-up", "page-down"};

    if (app->nav.shows_help || app->keys.is_binding || key_is(key, "enter") || key_is(key, "esc")) {
        return;
    }

    bool goes_on = input_is_typing(app);
    for (int i = 0; i < COUNT_OF(moving_keys); i++) {
        goes_on = goes_on || key_is(key, moving_keys[i]);
    }
    if (goes_on) {
        take_press(app, key);
    } else if (app_shows(app, SCREEN_MATCH) && app->dialog.kind == DIALOG_NONE) {
        app->nav.screen->take_key(app, key);
    }
}

/* Whether the key is meant as it came, and not as the US key in its place. */
static bool is_literal(const struct app *app, const struct key *key)
{
    if (input_is_typing(app) && key->stroke != STROKE_UP) {
        return key->character != 0;
    }

    bool uses_bindings =
        app->keys.is_binding || (app_shows(app, SCREEN_MATCH) &&
                                 (app->dialog.kind == DIALOG_NONE || key->stroke == STROKE_UP));
    return uses_bindings && options_action_for(&app->options, key->name) != ACTION_NONE;
}

void input_take_key(struct app *app, const struct key *typed)
{
    struct key key = *typed;
    app->nav.touched_ms = app->now_ms;
    if (key.kind == KEY_KIND_KEY) {
        app->layout = layout_follow(app->layout, key.character);
        if (!is_literal(app, &key)) {
            layout_translate(app->layout, &key);
        }
    }
    if (key_has_alt(&key) && !input_is_typing(app)) {
        return;
    }

    if (key.kind == KEY_KIND_PASTED) {
        take_paste(app, &key);
    } else if (key.kind == KEY_KIND_UNFOCUSED || key.stroke == STROKE_UP) {
        /* A release reaches the helm whatever has been opened since the press. */
        if (app_shows(app, SCREEN_MATCH)) {
            app->nav.screen->take_key(app, &key);
        }
    } else if (key_is(&key, "ctrl-c")) {
        app_quit(app);
    } else if (key.stroke == STROKE_REPEAT) {
        take_repeat(app, &key);
    } else {
        take_press(app, &key);
    }
    router_follow_client(app);
}

void input_strike(struct app *app, const char *name, enum stroke stroke)
{
    struct key key = {.stroke = stroke,
                      .character = name[1] == '\0' && !input_is_typing(app) ? (uint8_t)name[0] : 0};
    TEXT_COPY(key.name, name);
    input_take_key(app, &key);
}

void input_take_click(struct app *app, const struct click *click, float across)
{
    if (click->prepare != NULL) {
        click->prepare(app, across);
    }

    if (click->cursor == CURSOR_ROW) {
        app->nav.cursor = click->row;
        app->nav.has_moved = true;
    } else if (click->cursor == CURSOR_POINT) {
        app->lobby.point = click->row;
    } else if (click->cursor == CURSOR_CHOICE) {
        app->dialog.chosen = click->row;
    }

    if (click->key != NULL) {
        if (app->dialog.kind == DIALOG_NONE) {
            app->chat.is_typing = false;
        }
        input_strike(app, click->key, STROKE_TAP);
    }
}

bool input_has_helm(const struct app *app)
{
    return app_shows(app, SCREEN_MATCH) && app->dialog.kind == DIALOG_NONE &&
           !app->nav.shows_help && !app->chat.is_typing && !app->client->room.paused;
}

void input_point_at(struct app *app, struct spot spot)
{
    if (input_has_helm(app) && app->match.follows_mouse) {
        helm_aim(&app->match.helm, &app->client->play->prediction, point_of(spot), app->now_ms);
    }
}

void input_click_map(struct app *app, struct spot spot, bool is_main_button)
{
    if (!input_has_helm(app)) {
        return;
    }

    if (is_main_button) {
        app->match.follows_mouse = true;
        input_point_at(app, spot);
        input_strike(app, app->options.keys[ACTION_FIRE], STROKE_DOWN);
    } else {
        helm_head_for(&app->match.helm, &app->client->play->prediction, point_of(spot),
                      app->now_ms);
    }
}
