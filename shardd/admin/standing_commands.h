/* Commands that open standing rooms, and say who plays in them and when. */
#pragma once

#include "shardd/admin/invocation/command.h"

extern const struct command standing_commands[];
