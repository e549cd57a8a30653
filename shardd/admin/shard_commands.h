/* Commands about the shard as a whole: its state, its addresses, and stopping it. */
#pragma once

#include "shardd/admin/invocation/command.h"

extern const struct command shard_commands[];
