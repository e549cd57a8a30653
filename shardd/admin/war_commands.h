/* Commands that show the war. */
#pragma once

#include "shardd/admin/invocation/command.h"

extern const struct command war_commands[];
