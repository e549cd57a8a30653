/* What a kind of entry has to provide, and the steps that most kinds share. All of it runs on the
 * store thread, in a transaction. */
#pragma once

#include "shardd/cluster/log/entry.h"
#include "shardd/cluster/log/news.h"
#include "shardd/records/change.h"

/* An entry that has just been put into this shard's log. */
struct application {
    struct database *database;
    const struct entry *entry;
    struct cluster_news *news;
    int64_t now_s;

    /* The database has none meanwhile. It is for what only this shard can tell the others. */
    const struct change_listener *listener;
};

struct entry_kind {
    const char *name;

    /* Puts a change that was made here into the outbox. NULL where a trigger does. */
    void (*encode)(struct database *database, const struct change *change);

    /* Makes the change here. This shard's own entries come back to be applied too. */
    void (*apply)(const struct application *application);

    /* For an entry that has lost its index, and will be applied again at another. NULL if it does
     * no harm to leave it applied meanwhile. */
    void (*undo)(struct database *database, int64_t index);

    /* Takes an erased player out of the entries of this kind and subject, in the log and the
     * outbox. NULL if they name nobody. */
    void (*erase)(struct database *database, const char *kind, const char *subject);

    /* For an entry that is too old to be taken back: blanks what a shard that catches up will no
     * longer need. NULL if there is nothing. */
    void (*fold)(struct database *database, const struct entry *entry);

    /* That release logs it unread, so it is applied once the shard has been upgraded. */
    bool is_beyond_first_release;
};

/* Runs a statement that takes the subject and the body. Returns whether it changed anything. */
bool entry_kind_run(const struct application *application, const char *statement);

/* Notes an event for each player that a statement returns, by id and name. */
void entry_kind_note(const struct application *application, enum account_event event,
                     const char *statement, const struct sql_value *values);

void entry_kind_blank(struct database *database, int64_t index);
void entry_kind_blank_subject(struct database *database, const char *subject, int64_t last_index);

/* A `fold` for an entry that leaves no trace of the earlier ones about the same thing. Those have
 * its subject, its kind but for a second word, and the same `key` or else `kind` in their bodies.
 */
void entry_kind_blank_earlier(struct database *database, const struct entry *entry);

/* An `erase` that leaves nothing of the entries but their indexes. */
void entry_kind_erase_whole(struct database *database, const char *kind, const char *subject);

/* An `undo` that puts back the ratings that the entry changed. */
void entry_kind_restore_ratings(struct database *database, int64_t index);
