/* What each player's folded rounds come to. A shard that lacks those rounds is sent this instead,
 * at the index of the player's last, and adds however much it exceeds its own. On the store thread,
 * in a transaction. */
#pragma once

#include "room/match/outcome/result.h"
#include "shardd/cluster/log/entry_kind.h"
#include "shardd/records/rating.h"

/* A round as the log has it. */
struct logged_round {
    struct round_result *result;
    const char *uids[MAX_RATED];
    bool is_first_of_match[MAX_RATED]; /* for that player */
};

/* It is never stored, but made afresh for a blank entry that has totals. */
extern const struct entry_kind totals_entry;

void folded_totals_add(struct database *database, int64_t index, const struct logged_round *round);

/* The body of the entry at an index, which the caller frees, or NULL if it has no totals. */
char *folded_totals_pack(struct database *database, int64_t index);
