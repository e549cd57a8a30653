/* Puts a backup into the data folder of a shard that is down. It is copied and checked first, and
 * what it replaces is moved into a new folder there. A failure changes nothing. */
#pragma once

#include "shardd/backup/restore_source.h"

struct restore_outcome {
    struct path aside; /* "" if there was nothing to move */
    bool changed_key;  /* the shard had another one */
};

bool restore_run(const struct restore_source *source, const char *data_folder,
                 struct restore_outcome *outcome, struct error *error);
