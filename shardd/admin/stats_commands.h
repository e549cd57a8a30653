/* Commands that read the results. */
#pragma once

#include "shardd/admin/command.h"

extern const struct command stats_commands[];
