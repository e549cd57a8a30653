/* Commands that copy the data folder's files, or put them back. They run in shardctl. */
#pragma once

#include "shardd/admin/invocation/command.h"

extern const struct command backup_commands[];
