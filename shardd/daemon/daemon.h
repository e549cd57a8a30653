/* The shard as a process: the event loop, the sockets, the threads and the signals. */
#pragma once

#include "shardd/daemon/options.h"

/* Runs until it is told to stop. */
bool daemon_run(const struct daemon_options *options, struct error *error);
