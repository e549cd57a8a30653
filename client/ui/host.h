/* What the program around an app does for it. Sockets, files and anything else that may block are
 * behind these functions, so that one process can run many apps. */
#pragma once

#include "base/path.h"
#include "client/options/options.h"
#include "client/session/client.h"

struct app;

struct app_host {
    /* Over SSH there is no main menu, and the player's options live on the shard. */
    bool is_remote;
    bool in_browser; /* which is remote too */
    bool in_window;

    /* Makes a client for `app->login`, or returns NULL. It is the host's until `disconnect`, which
     * may also be called when there is none. */
    struct client *(*connect)(struct app *app, struct error *error);
    void (*disconnect)(struct app *app);

    /* Sends the client's datagrams, and returns when it next needs to. */
    int64_t (*send)(struct app *app);

    /* The player's own files. A remote host needs none, but a browser's can save an export. */
    bool (*save_options)(const struct options *options, struct error *error);
    bool (*save_export)(struct app *app, const struct data_export *export, struct path *path,
                        struct error *error);
    void (*remember_shard)(struct app *app); /* after the first login */

    /* Brings `app->menu.recent` up to date, without waiting. It may be NULL. */
    void (*probe_shards)(struct app *app);
};
