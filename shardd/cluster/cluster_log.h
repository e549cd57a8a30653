/* A shard's durable copy of the cluster's log, and its outbox. All of it is for the store thread.
 *
 * A change takes effect on its own shard at once, and on the others when it has a place. Only
 * ratings depend on the order, so they wait for the place everywhere. */
#pragma once

#include "room/match/result.h"
#include "shardd/store/sql.h"

enum {
    MAX_SENT_ENTRIES = 200,
    CHAIN_SIZE = 24,
    UNDO_DEPTH = 10000
};

struct position {
    int64_t place;
    char chain[CHAIN_SIZE];
};

/* What applying entries means for the running shard. */
struct ledger_news {
    int64_t now_s; /* given by the caller */
    bool has_sanctions;
    bool has_erasure;
    json_t *accounts; /* [{kind, account, admin or name}], for erasures, keys, rights and names */
};

/* ledger.c */

/* Before the store starts. */
bool ledger_join(struct database *database, struct error *error);

struct position ledger_position(struct database *database);

/* The outbox's next entries after `*sequence`, which it moves on. */
json_t *ledger_read_outbox(struct database *database, int64_t *sequence);

/* The next entries after a place, for a shard that lacks them. */
json_t *ledger_read_batch(struct database *database, int64_t place);

/* In a transaction. False, at the first entry that doesn't follow from the last in the log. */
bool ledger_append(struct database *database, const json_t *entries, struct ledger_news *news);

/* In a transaction. Returns the last entry to the outbox, since the others gave its place to
 * another. */
void ledger_take_back(struct database *database);

/* entry.c */
void entry_apply(struct database *database, const json_t *entry, struct ledger_news *news);

/* round_entry.c */
void round_entry_add(struct database *database, const struct round_result *result);
void round_entry_apply(struct database *database, int64_t place, const char *body);
