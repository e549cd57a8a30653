/* hulldown --bot: a bridge between standard input and output and a real socket. */
#pragma once

#include "base/error.h"
#include "client/native/launch.h"

/* Returns true once the input has ended, the output has been closed, or a signal says to stop. */
bool bot_host_run(const struct launch *launch, struct error *error);
