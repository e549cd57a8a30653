/* Commands about one name: its rights, its keys, and what is stored under it. */
#pragma once

#include "shardd/admin/invocation/command.h"

extern const struct command account_commands[];
