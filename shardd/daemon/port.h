/* The game port on the event loop: opening it, closing it, and reading it in batches. */
#pragma once

#include <event2/event.h>

#include "shardd/shard/shard.h"

/* Owned by the main loop. */
struct port {
    struct shard *shard;
    struct event *after_reading; /* made active after each batch */

    struct udp_socket socket;
    bool is_inherited; /* so closing it only stops the reading */
    struct udp_receiver receiver;
    struct udp_sender sender;

    struct event *on_datagram; /* NULL while it is closed */
    struct event *on_poll;
    bool polling;

    int64_t emptied_ns; /* when it was last read to the end under load; otherwise 0 */
    uint32_t overflows; /* the kernel's count, at the last look */
    int64_t looks_ns;
};

/* Binds it, unless it is inherited. `listen` may be NULL for every address, and `number` is the
 * port if that names none. */
bool port_bind(struct port *port, const char *listen, int number, struct error *error);

bool port_start_reading(struct port *port, struct event_base *loop, struct error *error);
void port_close(struct port *port);
