/* The player's recent matches, each to be played again. */
#include "base/clock.h"
#include "client/screens/screens.h"

void replays_follow(struct app *app)
{
    struct replay_fetch *fetch = &app->client->answers.replay_fetch;
    if (fetch->state != REPLAY_FETCH_WHOLE) {
        return;
    }

    struct error error;
    app_show_replay(app, replay_open(&fetch->bytes, &error));
    replay_fetch_clear(fetch);
    if (app->playback == NULL) {
        dialog_message(&app->dialog, "Can't play that replay", error.text);
    }
}

static bool take_key(struct app *app, const struct key *key)
{
    return common_move_cursor(app, key, app->client->answers.replays.rows_count);
}

static void play(struct app *app)
{
    struct client *client = app->client;
    if (app->cursor < client->answers.replays.rows_count) {
        replay_fetch_begin(&client->answers.replay_fetch,
                           &client->answers.replays.rows[app->cursor].id);
    }
}

static void close_list(struct app *app)
{
    replay_fetch_clear(&app->client->answers.replay_fetch);
    common_close_page(app);
}

static const struct shortcut shortcuts[] = {
    {"up/down", "Move", "Choose a match"},
    {"enter", "Play", "Play it", play},
    {"esc", "Back", "Back", close_list},
    {NULL},
};

const struct view view_replays = {VIEW_REPLAYS, shortcuts, take_key};
