/* Commands about the players who are online, and the rooms. */
#pragma once

#include "shardd/admin/invocation/command.h"

extern const struct command room_commands[];
