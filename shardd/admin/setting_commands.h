/* Commands that read and change the settings. */
#pragma once

#include "shardd/admin/invocation/command.h"

extern const struct command setting_commands[];
