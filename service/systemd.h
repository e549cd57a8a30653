/* What a daemon and systemd tell each other. Without systemd, all of it does nothing. */
#pragma once

#include <event2/event.h>

#include "base/error.h"

/* Sets `*fd` to the socket of this type that it was started with, non-blocking, or to -1. */
bool systemd_take_socket(int type, int *fd, struct error *error);

void systemd_say_ready(void);
void systemd_say_stopping(void);

/* How often to call systemd_say_alive(), or -1 for never. */
int systemd_watchdog_ms(void);
void systemd_say_alive(void);

/* Says so for as long as the loop turns. The caller frees the event. */
struct event *systemd_keep_saying_alive(struct event_base *loop);
