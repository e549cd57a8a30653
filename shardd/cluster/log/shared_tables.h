/* Tables whose rows are simply the same on every shard, where the latest change to a row wins.
 *
 * Triggers put each change that is made here into the outbox, as a `row` or `row gone` entry whose
 * subject is the table and the row's key. Whenever a row goes, for whatever reason, they blank its
 * entries, so nothing outlasts its row in the log. On the store thread. */
#pragma once

#include "shardd/store/sql.h"

enum {
    MAX_SHARED_COLUMNS = 8
};

struct shared_table {
    const char *name;
    int key_count; /* the first columns */

    /* One that starts with @ refers to a player, and travels as their uid. */
    const char *columns[MAX_SHARED_COLUMNS];

    bool shares_removal;      /* otherwise rows go only by expiring, or with what they refer to */
    bool concerns_players;    /* those whom a row refers to must hear of a change */
    const char *needs_report; /* the column that names one, or NULL */

    /* Like rounds, its entries go when the log is compacted, and a lone shard's past stays its own.
     */
    bool is_history;
};

/* NULL for one of a later version. */
const struct shared_table *shared_tables_find(const char *subject);

/* Makes the triggers, which last as long as the connection. */
void shared_tables_watch(struct database *database);

/* For a shard that has been on its own so far, once its players have uids. */
void shared_tables_share_all(struct database *database);

/* Each takes an entry's body, and returns false if what the row refers to has gone. */
bool shared_table_write(struct database *database, const struct shared_table *table,
                        const char *body);
bool shared_table_delete(struct database *database, const struct shared_table *table,
                         const char *body);
