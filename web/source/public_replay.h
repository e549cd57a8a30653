/* A replay's file, read a block at a time, with the names of those who hide left blank. */
#pragma once

#include <sys/types.h>

#include "web/source/archive.h"

struct public_replay;

/* NULL if the match has none here. */
struct public_replay *public_replay_open(struct archive *archive, int64_t match, size_t *size);

/* As pread(). */
ssize_t public_replay_read(const struct public_replay *replay, char *bytes, size_t size,
                           size_t offset);

/* Takes a struct public_replay. */
void public_replay_close(void *replay);
