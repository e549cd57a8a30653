#include "client/ui/app.h"

#include "base/memory.h"
#include "proto/stored_options.h"

void app_init(struct app *app, struct app_host *host)
{
    app->host = host;
    app->farewell = FAREWELL_LEAVING;
    app->login.playlist = PLAYLIST_HUNT;
    options_init(&app->options);
}

void app_destroy(struct app *app)
{
    playback_free(app->playback);
    app_disconnect(app);
}

void app_disconnect(struct app *app)
{
    app->host->disconnect(app);
    app->client = NULL;
    app->nav.page = SCREEN_NONE;
    app->chat.is_typing = false;
}

void app_note_snapshot(struct app *app)
{
    scene_take_correction(&app->match.scene, &app->client->play->prediction);
}

void app_leave_shard(struct app *app)
{
    if (app->host->is_remote) {
        app_quit(app);
    } else {
        app_disconnect(app);
    }
}

void app_show_replay(struct app *app, struct replay *replay)
{
    playback_free(app->playback);
    app->playback = replay != NULL ? playback_new(replay, app->now_ms) : NULL;

    int match = app->match.match;
    bool results_seen = app->match.results_seen;
    memory_clear_sparsely(&app->match, sizeof app->match);
    app->match.match = match;
    app->match.results_seen = results_seen;
    app->rules_changes++;
}

void app_quit(struct app *app)
{
    app->quitting = true;
}

static void save_options_on_shard(struct app *app)
{
    char text[OPTIONS_TEXT_SIZE];
    struct save_options request;
    options_format(&app->options, text);
    stored_options_from_text(&request.options, text);
    if (app->client != NULL) {
        client_request(app->client, MESSAGE_SAVE_OPTIONS, &request);
    }
}

void app_save_options(struct app *app)
{
    struct error error;

    if (app->host->is_remote) {
        save_options_on_shard(app);
    } else if (!app->host->save_options(&app->options, &error)) {
        dialog_message(&app->dialog, "Your options were not saved", error.text);
    }
}

void app_connect(struct app *app, const char *address, enum intent intent)
{
    struct app_login *login = &app->login;
    char wanted[SHARD_TEXT_SIZE];
    TEXT_COPY(wanted, address); /* which may be login->address */

    app_disconnect(app);
    login->needs_invitation = login->needs_invitation && strcmp(login->address, wanted) == 0;
    TEXT_COPY(login->address, wanted);
    login->intent = intent;
    login->logins_seen = 0;
    login->notices_seen = 0;
    login->moves_seen = 0;
    login->has_seen_refusal = false;
    app->chat.reply_closed = 0;
    app->match.match = 0;
    app->rules_changes++;

    struct error error;
    app->client = app->host->connect(app, &error);
    login->code[0] = '\0';
    login->fetches_assets = false;
    if (app->client == NULL) {
        dialog_message(&app->dialog, "Can't connect", error.text);
        app->quitting = app->host->is_remote;
    }
}

bool app_ended_well(const struct app *app, struct error *error)
{
    const struct client *client = app->client;
    if (client != NULL && client->stage != CLIENT_CLOSED &&
        client->dial.redial.cause == REDIAL_SHUTDOWN) {
        return FAIL(error, "%s", refusal_text(REFUSAL_SHUTTING_DOWN));
    }
    return client == NULL || client->farewell == REFUSAL_NONE ||
           client->farewell == REFUSAL_FORGOTTEN || FAIL(error, "%s", client->farewell_text);
}

void app_enter_with_password(struct app *app, const char *password)
{
    (app->login.wants_to_watch ? client_watch : client_join_room)(app->client,
                                                                  app->login.wanted_room, password);
}

void app_enter_room(struct app *app, const char *name, bool only_watches)
{
    TEXT_COPY(app->login.wanted_room, name);
    app->login.wants_to_watch = only_watches;
    app_enter_with_password(app, "");
}

enum chat_channel app_typed_channel(const struct app *app)
{
    static const struct {
        const char *start;
        enum chat_channel channel;
    } commands[] = {{"/p ", CHAT_PARTY}, {"/msg ", CHAT_PRIVATE}, {"/r ", CHAT_PRIVATE}};

    const char *text = app->chat.line.text;
    for (int i = 0; i < COUNT_OF(commands) && social_is_offered(app->client); i++) {
        if (strncmp(text, commands[i].start, strlen(commands[i].start)) == 0) {
            return commands[i].channel;
        }
    }
    return app->client->location == AT_WATCHING ? CHAT_SPECTATORS : app->chat.channel;
}
