/* `shardctl events`. It reads the database, so it goes on through a restart or an upgrade. */
#pragma once

#include "shardd/admin/invocation/command.h"

/* Prints to standard output. With --follow it returns only when that is closed, or on a failure,
 * which sets the invocation's error. */
bool event_stream_run(const char *data_folder, struct invocation *invocation);
