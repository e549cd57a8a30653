/* The host of an app that has a process to itself: a real socket, the player's own files, and the
 * practice shard. Its functions may block. */
#pragma once

#include "client/native/launch.h"
#include "client/native/practice.h"
#include "client/native/prober.h"
#include "client/net/link.h"
#include "client/ui/app.h"

/* For a player whose home folder takes no key. It lasts until the program ends. */
struct temporary_key {
    bool is_made;
    bool is_in_use;
    struct key_pair pair;
    struct error cause;
};

struct native_host {
    struct app_host host;
    struct app *app;
    const struct launch *launch;
    struct library library;
    struct link link;
    struct practice practice;
    struct prober prober;
    struct temporary_key temporary_key;
};

/* Sets up the app too. Both must be zeroed, and are to be closed even after a failure. */
bool native_host_open(struct native_host *native, struct app *app, const struct launch *launch,
                      struct error *error);

/* After app_destroy(). */
void native_host_close(struct native_host *native);

/* Does what the command line asked for. */
void native_host_begin(struct native_host *native);

/* What to poll before link_read(), or -1. */
int native_host_socket(const struct native_host *native);
