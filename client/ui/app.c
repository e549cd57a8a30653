#include "client/ui/app.h"

#include <limits.h>
#include <sodium.h>
#include <stdlib.h>

#include "base/text.h"
#include "client/native/known_shards.h"
#include "client/screens/screens.h"

enum {
    /* With a dash and four digits, this much of a name is still short enough. */
    TEMPORARY_STEM_SIZE = 16,
    TEMPORARY_NUMBERS = 10000,
};

bool app_init(struct app *app, const struct launch *launch, struct error *error)
{
    app->launch = launch;
    app->farewell = FAREWELL_LEAVING;
    options_init(&app->options);
    /* A replay brings its own assets. */
    if ((launch->ssh_login == NULL && !options_load(&app->options, error)) ||
        (!library_open(&app->library, launch->assets, error) && launch->replay == NULL)) {
        return false;
    }
    if (launch->replay != NULL) {
        app_show_replay(app, replay_load(launch->replay, error));
        if (app->playback == NULL) {
            return false;
        }
    }

    TEXT_COPY(app->name, launch->name != NULL ? launch->name : options_player_name(&app->options));
    TEXT_COPY(app->code, launch->code != NULL ? launch->code : "");
    return true;
}

void app_destroy(struct app *app)
{
    playback_free(app->playback);
    app_disconnect(app);
    library_close(&app->library);
}

void app_disconnect(struct app *app)
{
    link_close(&app->link, app->farewell);
    practice_stop(&app->practice);
    app->client = NULL;
    app->page = NULL;
    app->typing = false;
}

void app_leave_shard(struct app *app)
{
    if (app->launch->ssh_login != NULL) {
        app_quit(app);
    } else {
        app_disconnect(app);
    }
}

void app_show_replay(struct app *app, struct replay *replay)
{
    playback_free(app->playback);
    app->playback = replay != NULL ? playback_new(replay, app->now_ms) : NULL;
    app->match = (struct match_screen){.match = app->match.match};
    app->rules_changes++;
}

void app_quit(struct app *app)
{
    app->quitting = true;
}

void app_save_options(struct app *app)
{
    struct error error;

    if (app->launch->ssh_login != NULL) {
        remote_save_options(app);
    } else if (!options_save(&app->options, &error)) {
        dialog_message(&app->dialog, "Your options were not saved", error.text);
    }
}

static void smooth_correction(struct link *link)
{
    struct app *app = CONTAINER_OF(link, struct app, link);
    scene_take_correction(&app->match.scene, &link->client->play->prediction);
}

/* A login claims its name for the key, so a key that will be lost must not use the player's own
 * name. The number comes from the key, so that the same key comes back under the same name. */
static void use_temporary_key(struct app *app, struct client_config *config)
{
    struct temporary_key *key = &app->temporary_key;
    if (!key->is_made) {
        key->pair = key_generate();
        key->is_made = true;
    }

    char stem[TEMPORARY_STEM_SIZE];
    int number = (key->pair.public[0] << CHAR_BIT | key->pair.public[1]) % TEMPORARY_NUMBERS;
    TEXT_COPY(stem, app->name);
    TEXT_FORMAT(config->name, "%s-%04d", stem, number);
    config->key = key->pair;
    config->code[0] = '\0';
    key->is_in_use = true;
}

static bool prepare_login(struct app *app, struct client_config *config, struct error *error)
{
    if (app->intent == INTENT_PRACTICE) {
        return practice_start(&app->practice, app->launch->assets, config, error);
    }
    if (!known_shards_prepare(config, app->address, error)) {
        return false;
    }

    enum own_key outcome = known_shards_load_own_key(&config->key, error);
    if (outcome == OWN_KEY_UNSAVED) {
        app->temporary_key.cause = *error;
        use_temporary_key(app, config);
    }
    return outcome != OWN_KEY_UNREADABLE;
}

void app_connect(struct app *app, const char *address, enum intent intent)
{
    const struct launch *launch = app->launch;
    struct client_config config =
        launch->ssh_login != NULL ? launch->ssh_login->config : (struct client_config){0};
    char wanted[SHARD_TEXT_SIZE];
    config.library = &app->library;
    if (launch->ssh_login == NULL) {
        config.fetching =
            launch->fetches_assets || app->fetches_assets ? FETCH_TO_CACHE : FETCH_CACHED;
    }
    TEXT_COPY(wanted, address);
    TEXT_COPY(config.name, app->name);
    TEXT_COPY(config.code, app->code);

    app_disconnect(app);
    TEXT_COPY(app->address, wanted);
    app->code[0] = '\0';
    app->intent = intent;
    app->temporary_key.is_in_use = false;
    app->logins_seen = 0;
    app->notices_seen = 0;
    app->fetches_assets = false;
    app->match.match = 0;

    /* The last shard's assets may have taken the place of the player's own. */
    struct error error;
    library_close(&app->library);
    app->rules_changes++;
    bool prepared = library_open(&app->library, launch->assets, &error);
    prepared = prepared && (launch->ssh_login != NULL || prepare_login(app, &config, &error));
    if (!prepared ||
        !link_open(&app->link, &config, launch->simulates ? &launch->faults : NULL, &error)) {
        dialog_message(&app->dialog, "Can't connect", error.text);
        app->quitting = launch->ssh_login != NULL;
        return;
    }
    app->link.on_snapshot = smooth_correction;
    app->client = app->link.client;
}

void app_begin(struct app *app)
{
    const struct launch *launch = app->launch;
    if (launch->address != NULL || launch->intent != INTENT_NONE) {
        app_connect(app, launch->address != NULL ? launch->address : app->options.home_shard,
                    launch->intent);
    }
}

bool app_ended_well(const struct app *app, struct error *error)
{
    const struct client *client = app->client;
    return client == NULL || client->farewell == REFUSAL_NONE ||
           client->farewell == REFUSAL_FORGOTTEN || FAIL(error, "%s", client->farewell_text);
}

static void remember_shard(struct app *app)
{
    if (strcmp(app->options.recent[0], app->address) != 0) {
        options_note_recent(&app->options, app->address);
        app_save_options(app);
    }

    /* Of several failures, the weightiest is shown. */
    struct error error;
    if (app->temporary_key.is_in_use) {
        char text[sizeof app->dialog.text];
        TEXT_FORMAT(text,
                    "%s. You can play as %s until you quit. To keep a name and its results, make "
                    "that folder writable, or set XDG_DATA_HOME to one that is.",
                    app->temporary_key.cause.text, app->client->welcome.record.name);
        dialog_message(&app->dialog, "Your key can't be saved", text);
    } else if (!known_shards_pin(&app->client->config, app->address, &error)) {
        dialog_message(&app->dialog, "The shard's key was not saved", error.text);
    }
}

static void run_intent(struct app *app)
{
    struct client *client = app->client;
    if (app->intent == INTENT_PRACTICE) {
        practice_open_room(&app->practice, client);
        return;
    }

    TEXT_COPY(app->guest_code, client->welcome.guest_code);
    if (app->launch->ssh_login != NULL) {
        remote_load_options(app);
    } else {
        remember_shard(app);
    }
    if (app->intent == INTENT_QUICK && !client->welcome.resumes) {
        client_request(client, MESSAGE_QUICK_PLAY, NULL);
    } else if (app->intent == INTENT_ROOM && !client->welcome.resumes) {
        TEXT_COPY(app->wanted_room, app->launch->room);
        client_open_room(client, app->launch->room, true);
    } else if (app->intent == INTENT_WATCH && !client->welcome.resumes) {
        app_enter_room(app, app->launch->room, true);
    }
}

/* A later one may have brought other maps. */
static void take_login(struct app *app)
{
    app->rules_changes++;
    if (app->logins_seen++ == 0) {
        run_intent(app);
    }
}

static void show_code(struct app *app)
{
    struct link_code *code = &app->client->answers.link_code;
    char text[512];
    TEXT_FORMAT(text,
                "Your code is %s. With your other key, natively or over SSH, log in as %s and "
                "enter it when asked. It works once, for %d minutes.",
                code->code, app->client->welcome.record.name, code->valid_s / 60);
    dialog_message(&app->dialog, "Link another key", text);
    code->code[0] = '\0';
}

static void enter_with_password(struct app *app, const char *password)
{
    (app->wants_to_watch ? client_watch : client_join_room)(app->client, app->wanted_room,
                                                            password);
}

void app_enter_room(struct app *app, const char *name, bool only_watches)
{
    TEXT_COPY(app->wanted_room, name);
    app->wants_to_watch = only_watches;
    enter_with_password(app, "");
}

static void answer_notice(struct app *app)
{
    app->notices_seen = app->client->notice.count;
    app->bot_fill.is_running = false;
    if (app->client->notice.refusal == REFUSAL_PASSWORD) {
        dialog_prompt(&app->dialog, app->wanted_room, "Type this room's password.", "",
                      PASSWORD_SIZE - 1, enter_with_password);
    }
}

static const struct view *choose_view(const struct app *app)
{
    const struct client *client = app->client;
    if (client != NULL && (client->stage == CLIENT_CLOSED || client->location == AT_NOWHERE)) {
        return &view_connect;
    }
    if (app->playback != NULL) {
        return &view_watch;
    }
    if (app->page != NULL) {
        return app->page;
    }
    if (client == NULL) {
        return &view_menu;
    }
    if (client->location == AT_WATCHING && client->play != NULL) {
        return &view_watch;
    }
    if (client->location == AT_LOBBY) {
        return client->play != NULL && !app->match.results_seen ? &view_results : &view_lobby;
    }
    return client->location == AT_MATCH ? &view_match : &view_shard;
}

void app_follow_client(struct app *app)
{
    struct client *client = app->client;
    if (client != NULL && client->logins > app->logins_seen) {
        take_login(app);
    }
    if (app->launch->ssh_login != NULL) {
        remote_watch(app);
    } else if (client != NULL) {
        known_shards_advise(client, app->address);
    }
    if (client != NULL && client->answers.link_code.code[0] != '\0') {
        show_code(app);
    }

    /* A match that starts takes the screen, whatever the player was reading. */
    if (client != NULL && client->progress.matches_begun != app->match.match) {
        app_show_replay(app, NULL);
        app->match.match = client->progress.matches_begun;
        app->match.lobby_chat_id =
            client->chat.count > 0 ? client->chat.lines[client->chat.count - 1]->id : 0;
        app->page = NULL;
        app->shows_help = false;
    }

    const struct view *view = choose_view(app);
    if (view != app->view) {
        /* A question belongs to the view that asked it, and nothing may hide a lost shard. */
        if (app->dialog.kind != DIALOG_MESSAGE || view == &view_connect) {
            app->dialog.kind = DIALOG_NONE;
        }
        app->view = view;
        app->cursor = 0;
        app->chat_scroll = 0;
        app->binds_key = false;
        app->bot_fill.is_running = false;
        app->typing = app->typing && view->has_chat;
    }
    if (client != NULL) {
        privacy_follow(app);
        replays_follow(app);
    }
    if (view == &view_lobby) {
        crews_follow(app);
    }
    if (client != NULL && client->notice.count != app->notices_seen) {
        answer_notice(app);
    }
}

enum {
    NOTICE_SHOWN_MS = 6000,
    TROUBLE_AFTER_MS = 4000
};

const char *app_alert(const struct app *app, char scratch[NOTICE_SIZE])
{
    const struct client *client = app->client;
    if (client == NULL || app->view == &view_connect || app->playback != NULL) {
        return NULL;
    }
    if (client->stage != CLIENT_ONLINE) {
        return sodium_is_zero(client->dial.redirect.move.ticket, TICKET_SIZE)
                   ? "The shard is not answering. Dialling again..."
                   : "Moving to another shard...";
    }

    const struct prediction *prediction =
        app->view == &view_match ? &client->play->prediction : NULL;
    if (app->now_ms - client->connection.heard_ms > TROUBLE_AFTER_MS ||
        (prediction != NULL && prediction_has_begun(prediction) &&
         app->now_ms - prediction->snapshot_ms > HOLD_AFTER_MS)) {
        return "Waiting for the shard...";
    }
    const struct member_entry *asker = client_seat_asker(client);
    if (asker != NULL) {
        text_format(scratch, NOTICE_SIZE,
                    "%s asks for your seat. Press Y to swap, or N to keep it.", asker->name);
        return scratch;
    }
    return client->notice.text[0] != '\0' && app->now_ms - client->notice.at_ms < NOTICE_SHOWN_MS
               ? client->notice.text
               : NULL;
}

int64_t app_advance(struct app *app)
{
    if (app->view == &view_match) {
        helm_update(&app->match.helm, &app->client->play->prediction, app->now_ms);
    }
    int64_t due_ms = app->client != NULL ? link_advance(&app->link) : NEVER_MS;
    app_follow_client(app);
    return due_ms;
}
