/* The connection to Redis, on the event loop. It looks the host up and dials again by itself, and
 * takes a slow Redis for a dead one. */
#pragma once

#include "shardd/cluster/cluster.h"

#include <event2/event.h>

struct redis;

/* `after_answer` is made active after each. `listening` is the game port's own address. */
struct redis *redis_open(struct event_base *loop, struct context *context, struct cluster *cluster,
                         const struct address *listening, struct event *after_answer,
                         struct error *error);
struct redis_port *redis_port_of(struct redis *redis);

/* Takes NULL too. Whatever is unanswered fails. */
void redis_close(struct redis *redis);
