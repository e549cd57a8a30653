/* What a daemon and systemd tell each other. Without systemd, all of it does nothing. */
#pragma once

#include "base/error.h"

/* Sets `*fd` to the socket of this type that it was started with, non-blocking, or to -1. */
bool supervisor_take_socket(int type, int *fd, struct error *error);

void supervisor_say_ready(void);
void supervisor_say_stopping(void);

/* How often to call supervisor_say_alive(), or -1 for never. */
int supervisor_watchdog_ms(void);
void supervisor_say_alive(void);
