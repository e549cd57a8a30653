#include "client/native/native_host.h"

#include <limits.h>
#include <stdlib.h>

#include "base/file.h"
#include "client/native/known_shards.h"
#include "client/native/options_file.h"

enum {
    /* With a dash and four digits, this much of a name is still short enough. */
    TEMPORARY_STEM_SIZE = 16,
    TEMPORARY_NUMBERS = 10000,
};

static struct native_host *native_of(const struct app *app)
{
    return CONTAINER_OF(app->host, struct native_host, host);
}

/* A login claims its name for the key, so a key that will be lost must not use the player's own
 * name. The number comes from the key, so that the same key comes back under the same name. */
static void use_temporary_key(struct temporary_key *key, const char *name,
                              struct client_config *config)
{
    if (!key->is_made) {
        key->pair = key_generate();
        key->is_made = true;
    }

    char stem[TEMPORARY_STEM_SIZE];
    int number = (key->pair.public[0] << CHAR_BIT | key->pair.public[1]) % TEMPORARY_NUMBERS;
    TEXT_COPY(stem, name);
    TEXT_FORMAT(config->name, "%s-%04d", stem, number);
    config->key = key->pair;
    config->code[0] = '\0';
    key->is_in_use = true;
}

static bool prepare_login(struct native_host *native, const struct app_login *login,
                          struct client_config *config, struct error *error)
{
    bool fetches = native->launch->fetches_assets || login->fetches_assets;
    config->fetching = fetches ? FETCH_TO_CACHE : FETCH_CACHED;
    if (login->intent == INTENT_PRACTICE) {
        config->is_impatient = true;
        return practice_start(&native->practice, native->launch->assets, config, error);
    }
    if (!known_shards_prepare(config, login->address, error)) {
        return false;
    }

    enum own_key outcome = known_shards_load_own_key(&config->key, error);
    if (outcome == OWN_KEY_UNSAVED) {
        native->temporary_key.cause = *error;
        use_temporary_key(&native->temporary_key, login->name, config);
    }
    return outcome != OWN_KEY_UNREADABLE;
}

static void note_snapshot(struct link *link)
{
    app_note_snapshot(CONTAINER_OF(link, struct native_host, link)->app);
}

static struct client *open_client(struct app *app, struct error *error)
{
    struct native_host *native = native_of(app);
    const struct launch *launch = native->launch;
    struct client_config config = {.library = &native->library,
                                   .kind = launch->in_window ? CLIENT_KIND_WINDOW
                                                             : CLIENT_KIND_TERMINAL};
    TEXT_COPY(config.name, app->login.name);
    TEXT_COPY(config.code, app->login.code);
    native->temporary_key.is_in_use = false;

    /* The last shard's assets may have replaced the player's own. */
    library_close(&native->library);
    if (!library_open(&native->library, launch->assets, error)) {
        return NULL;
    }
    if (!prepare_login(native, &app->login, &config, error)) {
        return NULL;
    }
    if (!link_open(&native->link, &config, launch->simulates ? &launch->faults : NULL, error)) {
        return NULL;
    }

    native->link.on_snapshot = note_snapshot;
    return native->link.client;
}

static void close_client(struct app *app)
{
    link_close(&native_of(app)->link, app->farewell);
    practice_stop(&native_of(app)->practice);
}

static int64_t send_datagrams(struct app *app)
{
    int64_t due_ms = link_advance(&native_of(app)->link);
    known_shards_advise(app->client, app->login.address);
    return due_ms;
}

/* Writes it into the user's data folder, and says where. */
static bool write_export(struct app *app, const struct data_export *export, struct path *path,
                         struct error *error)
{
    (void)app;
    char stamp[CLOCK_TEXT_SIZE];
    char name[2 * CLOCK_TEXT_SIZE];
    clock_format(clock_wall_s(), stamp);
    TEXT_FORMAT(name, "export-%s.json", stamp);

    struct path folder = path_user_folder(USER_DATA);
    *path = path_join(folder.text, name);
    char *text = json_dumps(export->sections, JSON_INDENT(1));
    bool saved = (text != NULL || FAIL(error, "out of memory")) &&
                 file_make_folder(folder.text, 0700, error) &&
                 file_replace(path->text, text, strlen(text), 0600, error);
    free(text);
    return saved;
}

static void remember_shard(struct app *app)
{
    if (strcmp(app->options.recent[0], app->login.address) != 0) {
        options_note_recent(&app->options, app->login.address);
        app_save_options(app);
    }

    /* Only one dialog can be up, and a lost key matters more than an unpinned shard. */
    struct error error;
    if (native_of(app)->temporary_key.is_in_use) {
        char text[sizeof app->dialog.text];
        TEXT_FORMAT(text,
                    "%s. You can play as %s until you quit. To keep a name and its results, make "
                    "that folder writable, or set XDG_DATA_HOME to one that is.",
                    native_of(app)->temporary_key.cause.text, app->client->welcome.record.name);
        dialog_message(&app->dialog, "Your key can't be saved", text);
    } else if (!known_shards_pin(&app->client->config, app->login.address, &error)) {
        dialog_message(&app->dialog, "The shard's key was not saved", error.text);
    }
}

static void probe_shards(struct app *app)
{
    prober_follow(&native_of(app)->prober, &app->options, app->now_ms, app->menu.recent);
}

bool native_host_open(struct native_host *native, struct app *app, const struct launch *launch,
                      struct error *error)
{
    native->app = app;
    native->launch = launch;
    native->host = (struct app_host){
        .in_window = launch->in_window,
        .connect = open_client,
        .disconnect = close_client,
        .send = send_datagrams,
        .save_options = options_save,
        .save_export = write_export,
        .remember_shard = remember_shard,
        .probe_shards = probe_shards,
    };
    app_init(app, &native->host);
    if (!options_load(&app->options, error)) {
        return false;
    }

    /* A replay brings its own assets. */
    if (!library_open(&native->library, launch->assets, error) && launch->replay == NULL) {
        return false;
    }
    if (launch->replay != NULL) {
        app_show_replay(app, replay_load(launch->replay, error));
        if (app->playback == NULL) {
            return false;
        }
    }

    struct app_login *login = &app->login;
    TEXT_COPY(login->name,
              launch->name != NULL ? launch->name : options_player_name(&app->options));
    TEXT_COPY(login->code, launch->code != NULL ? launch->code : "");
    login->first_room = launch->room;
    login->playlist = launch->playlist;
    app->menu.named_shard = launch->address;
    return true;
}

void native_host_close(struct native_host *native)
{
    prober_close(&native->prober);
    library_close(&native->library);
}

void native_host_begin(struct native_host *native)
{
    const struct launch *launch = native->launch;
    struct app *app = native->app;
    if (launch->address != NULL || launch->intent != INTENT_NONE) {
        app_connect(app, launch->address != NULL ? launch->address : app->options.home_shard,
                    launch->intent);
    }
}

int native_host_socket(const struct native_host *native)
{
    return native->link.client != NULL ? native->link.socket.fd : -1;
}
