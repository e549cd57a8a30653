/* Commands about which names there are: changing one, keeping one free, and inviting one. */
#pragma once

#include "shardd/admin/invocation/command.h"

extern const struct command name_commands[];
