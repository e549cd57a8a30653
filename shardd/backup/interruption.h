/* Puts off Ctrl-C and its kin while shardctl has unfinished files, so that it can remove them. */
#pragma once

#include "base/error.h"

void interruption_hold(void);

/* False once one is waiting. */
bool interruption_check(struct error *error);

/* One that is waiting now ends the process. */
void interruption_release(void);
