/* The chat commands, as the one table that running, help and completion all go by. A moderator's
 * further ones are in shardd/admin/command_table.h, and /help itself stands above both. */
#pragma once

#include "shardd/commands/chat_command.h"

struct chat_group {
    const char *title; /* NULL ends the table */
    const struct chat_command *commands;
};

extern const struct chat_group chat_groups[];

/* In any letter case, or NULL. */
const struct chat_command *chat_command_named(const char *name);
