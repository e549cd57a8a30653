/* What differs for a player who came through the SSH gateway. */
#include "client/ui/app.h"
#include "proto/stored_options.h"

enum {
    AWAY_AFTER_MS = 4000,
    /* One who is left looking at a refusal would otherwise hold a place at the gateway for ever. */
    DISCONNECTED_PATIENCE_MS = 300000,
};

void remote_load_options(struct app *app)
{
    char text[STORED_OPTIONS_SIZE];
    struct error ignored;
    stored_options_to_text(&app->client->welcome.options, text);
    options_init(&app->options);
    options_parse(&app->options, "options", text, &ignored);
}

void remote_save_options(struct app *app)
{
    char text[OPTIONS_TEXT_SIZE];
    struct save_options request;
    options_format(&app->options, text);
    stored_options_from_text(&request.options, text);
    if (app->client != NULL) {
        client_request(app->client, MESSAGE_SAVE_OPTIONS, &request);
    }
}

void remote_watch(struct app *app)
{
    if (app->client == NULL || app->client->stage == CLIENT_CLOSED) {
        app->quitting |= app->now_ms - app->connected_ms > DISCONNECTED_PATIENCE_MS;
        return;
    }

    /* A link that has silently died looks like this, and the shard lets its guest back in. */
    bool away = app->terminal_silence_ms > AWAY_AFTER_MS;
    app->connected_ms = app->now_ms;
    if (away != app->away &&
        client_request(app->client, MESSAGE_SET_AWAY, &(struct set_away){away})) {
        app->away = away;
    }
}
