/* Draws at the display's rate, and between frames attends to keys and datagrams. */
#pragma once

#include "client/native/launch.h"

/* Runs until the player quits. */
bool loop_run_window(const struct launch *launch, struct error *error);
