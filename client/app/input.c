#include "client/app/input.h"

#include "client/app/router.h"
#include "client/screens/match.h"
#include "client/ui/common.h"
#include "client/ui/completion.h"
#include "client/ui/prompt.h"
#include "client/ui/reply.h"

enum {
    SCROLL_LINES = 3
};

bool input_is_typing(const struct app *app)
{
    return app->dialog.kind == DIALOG_PROMPT ||
           (app->chat.is_typing && app->dialog.kind == DIALOG_NONE);
}

static void send_chat(struct app *app)
{
    struct chat_input *chat = &app->chat;
    const char *text = chat->line.text;
    chat->scroll = 0;
    if (text[0] == '\0') {
        chat->is_typing = false;
        return;
    }

    /* While the link is down, the line waits. */
    chat->is_typing = !client_say(app->client, chat->channel, text);
    reply_close(app);
    if (!chat->is_typing && conversation_is_command(text)) {
        conversation_await_reply(&app->client->reply, app->now_ms);
    }
}

static void type_chat(struct app *app, const struct key *key)
{
    if (key_is(key, "tab") || key_is(key, "shift-tab")) {
        completion_step(app, key_is(key, "tab") ? 1 : -1);
        return;
    }

    app->chat.completion.state = COMPLETION_IDLE;
    if (key_is(key, "enter")) {
        send_chat(app);
    } else if (key_is(key, "esc")) {
        app->chat.is_typing = false;
    } else {
        text_field_take_key(&app->chat.line, key);
    }
}

void input_note_presence(struct app *app)
{
    if (app->client != NULL) {
        social_note_presence(app->client, app->now_ms);
    }
}

static void take_paste(struct app *app, const struct key *key)
{
    if (app->dialog.kind == DIALOG_PROMPT) {
        text_field_take_key(&app->dialog.field, key);
    } else if (app_has_chat(app) && app->dialog.kind == DIALOG_NONE) {
        if (!app->chat.is_typing) {
            common_begin_chat(app);
        }
        app->chat.completion.state = COMPLETION_IDLE;
        text_field_take_key(&app->chat.line, key);
    }
}

static void run_shortcut(struct app *app, const struct key *key)
{
    const struct shortcut *shortcut = NULL;
    while ((shortcut = screen_next_shortcut(app->nav.screen, shortcut)) != NULL) {
        if (shortcut->run != NULL && shortcut->key[0] != '\0' && key_is(key, shortcut->key) &&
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
    bool is_over_match = app_shows(app, SCREEN_MATCH) || app_shows(app, SCREEN_WATCH);
    bool shows_chat = app_has_chat(app) && app->nav.page == SCREEN_NONE &&
                      !(is_over_match && match_shows_scoreboard(app));
    bool is_covered = app->nav.shows_help || app->dialog.kind != DIALOG_NONE;
    if (prompt_take_key(app, key) || (!is_covered && reply_take_key(app, key))) {
        return;
    }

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
    if (key.kind != KEY_KIND_UNFOCUSED && key.stroke != STROKE_UP) {
        input_note_presence(app);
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
        app->nav.esc_ms = key_is(&key, "esc") ? app->now_ms : app->nav.esc_ms;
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
        if (app->dialog.kind == DIALOG_NONE && !prompt_has_key(click->key)) {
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
