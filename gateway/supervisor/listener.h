/* The SSH port. It finds out where each connection is from, and turns it away or gives it to a
 * worker. It reads nothing from a client, and only a header from a load balancer. */
#pragma once

#include "gateway/supervisor/pool.h"
#include "service/backoff.h"

struct listener {
    struct pool *pool;
    struct evconnlistener *port;
    struct backoff *backoff;
    LIST_HEAD(, proxied) proxied; /* whose headers have yet to come */
    int proxied_count;
};

/* Takes a socket that is listening already. */
void listener_open(struct listener *listener, struct pool *pool, int fd);
void listener_close(struct listener *listener);
