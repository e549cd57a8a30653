/* The timers, wake-ups and signals that drive the shard. */
#pragma once

#include "shardd/daemon/daemon_state.h"

bool daemon_loop_make_events(struct daemon *daemon, struct error *error);
