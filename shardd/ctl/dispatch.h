/* Runs one command for shardctl, on the database or through the shard, and prints its answer. */
#pragma once

#include "base/process/report.h"

struct dispatch {
    const char *data_folder;
    enum report_format format;
};

/* Returns an exit status. Anything but success has been explained on standard error. */
int dispatch_run(const struct dispatch *dispatch, const char *const *words, int count);

void dispatch_print_commands(void);
