#include "client/ui/reply.h"

#include <string.h>

enum {
    ONE_LINE_SHOWN_MS = 6000,
    SCROLL_LINES = 4,
    LONGEST_HEADING = NAME_SIZE + 16, /* bytes: a few words, and a room or a player */
};

bool reply_describe(const struct app *app, struct reply_view *view)
{
    const struct client *client = app->client;
    view->count = 0;
    if (client == NULL || app_shows(app, SCREEN_CONNECT) ||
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
    return !is_in_notes && app->now_ms - client->reply.answer.at_ms < ONE_LINE_SHOWN_MS;
}

bool reply_is_table(const struct reply_view *view)
{
    return view->count > 1 && strstr(view->lines[0], "  ") != NULL &&
           strstr(view->lines[0], ": ") == NULL;
}

size_t reply_heading_size(const struct reply_view *view, int index)
{
    const char *line = view->lines[index];
    const char *colon = strstr(line, ": ");
    if (colon == NULL || colon - line > LONGEST_HEADING || reply_is_table(view)) {
        return 0;
    }
    return (size_t)(colon - line) + strlen(": ");
}

size_t reply_row_size(const char *text, size_t fitting)
{
    for (size_t size = fitting; text[fitting] != '\0' && size > MAX(fitting / 2, 1); size--) {
        if (text[size - 2] == ',' && text[size - 1] == ' ') {
            return size;
        }
    }
    return fitting;
}

void reply_close(struct app *app)
{
    app->chat.reply_closed = app->client->reply.count;
    app->chat.reply_scroll = 0;
    conversation_drop_long_reply(&app->client->chat, &app->client->reply);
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
        /* One that was read in a page's notes would otherwise come up as the page closes. */
        if (view.count == 1) {
            reply_close(app);
        }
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

    /* Esc would otherwise go on to leave the room, or the shard. */
    reply_close(app);
    return key_is(key, "esc");
}

void reply_list_chat(const struct app *app, int first, struct chat *shown)
{
    const struct client *client = app->client;
    struct reply_view view;
    bool is_up = reply_describe(app, &view);
    shown->count = 0;
    for (int i = first; i < client->chat.count - app->chat.scroll; i++) {
        if (!is_up || !conversation_is_in_reply(&client->reply, client->chat.lines[i])) {
            shown->lines[shown->count++] = client->chat.lines[i];
        }
    }
}

void reply_list_notes(const struct app *app, struct chat *notes)
{
    const struct client *client = app->client;
    struct reply_view view;
    bool is_up = reply_describe(app, &view);
    notes->count = 0;
    for (int i = 0; i < client->chat.count; i++) {
        struct chat_line *line = client->chat.lines[i];
        if ((conversation_is_from_shard(line) || conversation_is_personal(line)) &&
            !(is_up && conversation_is_in_reply(&client->reply, line))) {
            notes->lines[notes->count++] = line;
        }
    }
}
