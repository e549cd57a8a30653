/* Finds a host's addresses without holding up the event loop. It asks the system's resolver, on a
 * thread that lives for one question, so a name means here what it means to any other program. */
#pragma once

#include <event2/event.h>

#include "proto/transport/address.h"

struct lookup;

/* Called on the loop, once the lookup has been freed. With no addresses, `error` says why. */
typedef void lookup_handler(void *context, const struct address_list *addresses,
                            const struct error *error);

/* Takes an address as address_resolve() does. Returns NULL if there is no thread or descriptor. */
struct lookup *lookup_start(struct event_base *loop, const char *address, int default_port,
                            lookup_handler *handle, void *context);

/* Takes NULL too. It doesn't wait for the resolver, and the handler is not called. */
void lookup_cancel(struct lookup *lookup);
