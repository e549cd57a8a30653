#include "client/ui/reply.h"

enum {
    ONE_LINE_SHOWN_MS = 6000,
    SCROLL_LINES = 4,
};

bool reply_describe(const struct app *app, struct reply_view *view)
{
    const struct client *client = app->client;
    view->count = 0;
    if (client == NULL || app_shows(app, SCREEN_CONNECT) || !client->reply.is_asked_for ||
        client->reply.count == app->chat.reply_closed) {
        return false;
    }

    for (int i = 0; i < client->chat.count; i++) {
        if (conversation_is_in_reply(&client->reply, client->chat.lines[i])) {
            view->lines[view->count++] = client->chat.lines[i]->text;
        }
    }
    view->first = CLAMP(app->chat.reply_scroll, 0, MAX(view->count - 1, 0));
    if (view->count != 1) {
        return view->count > 0;
    }

    bool is_in_notes = app_shows(app, SCREEN_PEOPLE) || app_shows(app, SCREEN_PROFILE);
    return !is_in_notes && app->now_ms - client->reply.at_ms < ONE_LINE_SHOWN_MS;
}

void reply_close(struct app *app)
{
    app->chat.reply_closed = app->client->reply.count;
    app->chat.reply_scroll = 0;
}

void reply_take_click(struct app *app, float across)
{
    (void)across;
    reply_close(app);
}

bool reply_take_key(struct app *app, const struct key *key)
{
    struct reply_view view;
    if (!reply_describe(app, &view)) {
        return false;
    }

    bool is_long = view.count > 1;
    if (is_long && (key_is(key, "page-up") || key_is(key, "page-down"))) {
        app->chat.reply_scroll = view.first + (key_is(key, "page-up") ? -1 : 1) * SCROLL_LINES;
        return true;
    }
    if (app->chat.is_typing || (is_long && key_is(key, "/"))) {
        return false;
    }

    reply_close(app);
    return is_long && key_is(key, "esc");
}

void reply_list_notes(const struct app *app, struct chat *notes)
{
    const struct chat *chat = &app->client->chat;
    notes->count = 0;
    for (int i = 0; i < chat->count; i++) {
        if (conversation_is_from_shard(chat->lines[i]) ||
            conversation_is_personal(chat->lines[i])) {
            notes->lines[notes->count++] = chat->lines[i];
        }
    }
}
