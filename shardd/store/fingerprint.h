/* Tells a checkpoint from someone who copies another database over the open one. In WAL mode only
 * checkpoints change the file, and each one, whoever runs it, leaves a mark in the log's index. */
#pragma once

#include <time.h>

#include "shardd/store/sql.h"

enum {
    FINGERPRINT_HASH_SIZE = 32
};

struct checkpoint_mark {
    uint32_t salt[2]; /* these change whenever the log starts again */
    uint32_t frames_copied;
    uint32_t frames_attempted;
};

/* A zeroed one is ready. */
struct fingerprint {
    bool is_taken;
    struct checkpoint_mark mark;
    struct timespec modified;
    uint8_t hash[FINGERPRINT_HASH_SIZE]; /* of the file's size and its start */
};

/* Returns false if the file has changed since the last call with no checkpoint to account for it.
 */
bool fingerprint_update(struct fingerprint *fingerprint, struct database *database,
                        struct timespec modified);
