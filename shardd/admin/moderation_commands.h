/* Commands that make, lift and list bans and mutes. */
#pragma once

#include "shardd/admin/invocation/command.h"

extern const struct command moderation_commands[];
