/* Rests a listener whose accept() fails, as it does when the process is out of file descriptors.
 * The caller is still waiting then, so the event loop would otherwise spin. */
#pragma once

#include <event2/listener.h>

struct backoff;

/* `name` is for the log, and must last. Main loop only. */
struct backoff *backoff_new(struct evconnlistener *listener, const char *name);

/* Before the listener is freed. It may be NULL. */
void backoff_free(struct backoff *backoff);
