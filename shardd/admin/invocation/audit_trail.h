/* Notes in the audit what a command has done. */
#pragma once

#include "shardd/admin/invocation/command.h"

/* In the command's own transaction. */
void audit_trail_write(struct invocation *invocation);

/* On the main loop, by a job that outwaits a locked database for up to an hour. */
void audit_trail_post(const struct invocation *invocation);

/* The arguments as they may be kept: without a password. */
void audit_trail_describe(const struct invocation *invocation, char *text, size_t size);
