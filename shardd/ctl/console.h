/* shardctl without a command: a prompt with history and completion or, from a pipe, a command on
 * each line. */
#pragma once

#include "shardd/ctl/dispatch.h"

/* Returns an exit status: from a pipe, that of the last command that failed. */
int console_run(const struct dispatch *dispatch);
