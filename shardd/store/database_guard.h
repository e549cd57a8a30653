/* Keeps the store from writing to a database whose files have been taken from under it, says so
 * once, and saves a copy of what is still open. The store thread's, except where it says. */
#pragma once

#include <pthread.h>

#include "shardd/store/database_files.h"

struct database_guard {
    struct database_files files;
    struct path rescued; /* "" until a copy has been made */

    pthread_mutex_t lock; /* for changing these two, and for reading them on another thread */
    enum files_state state;
    struct error trouble;
};

void database_guard_init(struct database_guard *guard, struct database *database);

/* Looks at the files, outside any transaction. Returns whether a write would be kept. */
bool database_guard_check(struct database_guard *guard, struct database *database);

/* Copies a detached database, in place of the last such copy. */
void database_guard_rescue(struct database_guard *guard, struct database *database);

/* For any thread: what the last check found. */
enum files_state database_guard_state(struct database_guard *guard, struct error *trouble);
