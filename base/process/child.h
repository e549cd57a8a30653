/* A forked process that shares nothing open with its parent but one socket and standard error. */
#pragma once

#include <sys/types.h>

#include "base/error.h"

/* Returns as fork() does. In both processes `*fd` is their end of a socket that keeps messages
 * whole. The name is what `ps` shows for the child. */
pid_t child_fork(const char *name, int *fd, struct error *error);
