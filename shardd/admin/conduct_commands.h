/* Commands about how people behave: players' reports, their other names, and the audit. */
#pragma once

#include "shardd/admin/invocation/command.h"

extern const struct command conduct_commands[];
