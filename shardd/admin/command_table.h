/* The admin commands, as one table that shardctl, the admin socket and chat all go by. */
#pragma once

#include "shardd/admin/invocation/command.h"

struct command_group {
    const char *title; /* NULL ends the table */
    const struct command *commands;
};

extern const struct command_group command_groups[];

/* By its exact name, or NULL. */
const struct command *command_named(const char *name);

/* Finds the command and copies its arguments. A setting's name stands for `get` or `set`. */
bool command_parse(struct invocation *invocation, const char *const *words, int word_count);
