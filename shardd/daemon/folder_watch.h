/* Notices when the files of the data folder change under the running shard. It checks the keys
 * itself, and has the store check the database. Main loop only. */
#pragma once

#include <event2/event.h>

#include "shardd/daemon/data_folder.h"
#include "shardd/store/store.h"

struct folder_watch;

struct folder_watch *folder_watch_new(struct event_base *loop, const struct data_folder *folder,
                                      struct store *store, struct error *error);

/* It may be NULL. */
void folder_watch_free(struct folder_watch *watch);

/* Whether the keys and the database are as the shard opened them. */
bool folder_watch_check(struct folder_watch *watch, struct error *trouble);
