/* Commands that read the results. */
#pragma once

#include "shardd/admin/invocation/command.h"

extern const struct command stats_commands[];
