/* The steps of `roster`. */
#pragma once

#include "shardd/admin/invocation/command.h"

/* Reads the arguments from `first` on into the roster of the invocation's charter. */
bool roster_command_read(struct invocation *invocation, int first);

/* Stores it, and leaves a warning about any name that won't play as it is listed. */
bool roster_command_write(struct invocation *invocation);
