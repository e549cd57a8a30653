/* TLS for the connection to Redis. It is built only where hiredis has it, and otherwise no URL that
 * asks for it is accepted. Owned by the main loop. */
#pragma once

#include "shardd/common/redis_url.h"

struct redisContext;

/* A zeroed one is ready. */
struct redis_tls {
    struct ssl_ctx_st *context; /* NULL until the authorities' certificates have been read */
    const char *rejection;      /* what was wrong with the last certificate, or NULL */
};

/* Before anything is written to the connection. Redis must then show a certificate for the URL's
 * host. */
bool redis_tls_start(struct redis_tls *tls, const struct redis_url *url,
                     struct redisContext *connection, struct error *error);
void redis_tls_destroy(struct redis_tls *tls);
