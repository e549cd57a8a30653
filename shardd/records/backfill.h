/* Fills the tables that a migration left empty, a slice at a time, between the store's other jobs.
 * Owned by the main loop. */
#pragma once

#include "shardd/store/store.h"

/* A zeroed one starts at once. */
struct backfill {
    int64_t due_ms; /* NEVER_MS while the store has a slice, and after the last */
};

/* Returns when it next needs to. */
int64_t backfill_advance(struct backfill *backfill, struct store *store, int64_t now_ms);
