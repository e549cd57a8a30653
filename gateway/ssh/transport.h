/* One connection's libssh session, on an event loop that it shares with many others. Nothing here
 * waits. */
#pragma once

#include <event2/event.h>
#include <libssh/server.h>

#include "gateway/hosting/schedule.h"

struct transport {
    ssh_session ssh;
    ssh_event poller;
    struct ssh_counter_struct traffic;
    struct ssh_counter_struct packets;
    struct task *task; /* is woken when the socket is ready, or has closed */
    struct event *on_ready;
    short watched; /* EV_READ, EV_WRITE or 0 */
    bool is_ready;
    bool is_paused;
    bool is_abandoned; /* it counts as closed */
};

/* Takes the descriptor, and begins the key exchange. Close it even after a failure. */
bool transport_open(struct transport *transport, struct event_base *loop, ssh_bind bind, int fd,
                    struct task *task);
void transport_close(struct transport *transport);

/* Reads and writes what the socket is ready for, which runs libssh's callbacks. */
void transport_poll(struct transport *transport);

/* Must follow any call of libssh that may have read or written, before the loop goes on. */
void transport_watch(struct transport *transport);

bool transport_is_connected(const struct transport *transport);

/* Whether libssh holds bytes that the socket had no room for. */
bool transport_is_writing(const struct transport *transport);
