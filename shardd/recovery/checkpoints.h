/* Keeps each room's checkpoint in the store up to date. Owned by the main loop. */
#pragma once

#include "shardd/history/rounds.h"
#include "shardd/recovery/checkpoint.h"

struct checkpoints {
    struct rooms *rooms;
    struct store *store;
    struct checkpoint_key key;

    /* The store may have rows that no room here accounts for: at the start, or after a failure. */
    bool must_rewrite;
    bool is_keeping; /* the setting, as it was last applied */
    bool is_writing;
    int64_t written_ms;
    int64_t looks_ms;         /* even if no room changes */
    uint32_t written_version; /* of the rooms */
};

void checkpoints_init(struct checkpoints *checkpoints, struct rooms *rooms, struct store *store,
                      const struct key_pair *shard_key);

/* For MAIL_ROUND. The round and the standing after it commit together, so that after a crash a
 * round is either saved or played again, and never both. */
void checkpoints_save_round(struct checkpoints *checkpoints, struct rounds *rounds,
                            struct room *room, const struct mail *mail);

/* Returns when it next needs to. */
int64_t checkpoints_advance(struct checkpoints *checkpoints);
