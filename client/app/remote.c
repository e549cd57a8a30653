#include "client/app/remote.h"

#include "proto/stored_options.h"

enum {
    AWAY_AFTER_MS = 4000,
    /* One who is left looking at a refusal would otherwise hold a connection at the gateway for
     * ever. */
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

void remote_watch(struct app *app)
{
    if (app->client == NULL || app->client->stage == CLIENT_CLOSED) {
        if (app->now_ms - app->remote.connected_ms > DISCONNECTED_PATIENCE_MS) {
            app_quit(app);
        }
        return;
    }

    /* The SSH link may have died unnoticed. A guest who is away may log in again from elsewhere. */
    bool away = app->remote.terminal_silence_ms > AWAY_AFTER_MS;
    app->remote.connected_ms = app->now_ms;
    if (away != app->remote.away &&
        client_request(app->client, MESSAGE_SET_AWAY, &(struct set_away){away})) {
        app->remote.away = away;
    }
}
