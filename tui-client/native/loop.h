/* Waits for keys, datagrams, signals and the next frame, and never blocks on the terminal. */
#pragma once

#include "client/native/launch.h"

/* Runs until the player quits. */
bool loop_run(const struct launch *launch, struct error *error);
