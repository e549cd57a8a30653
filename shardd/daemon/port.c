#include "shardd/daemon/port.h"

#include "base/clock.h"
#include "shardd/runtime/runtime.h"

enum {
    /* Under load, reading the socket on a timer costs far less than waking for each datagram. */
    POLL_EVERY_US = 4000,
    MATCHES_WORTH_POLLING = 12,
    BATCHES_PER_WAKE = 32,
    OVERFLOWS_EVERY_MS = 100,
};

static void set_polling(struct port *port, bool polling)
{
    if (polling != port->polling) {
        port->polling = polling;
        event_del(polling ? port->on_datagram : port->on_poll);
        event_add(polling ? port->on_poll : port->on_datagram,
                  polling ? &(struct timeval){0, POLL_EVERY_US} : NULL);
    }
}

/* The kernel could stamp each datagram, but at a cost to all. None is older than the last time that
 * the socket was empty. */
static void note_wait(struct port *port, int64_t now_ns, int count)
{
    struct counters *counters = &port->shard->context.counters;
    if (port->emptied_ns != 0) {
        duration_histogram_add_many(&counters->socket_wait, now_ns - port->emptied_ns, count);
    }
    if (count < UDP_RECEIVE_BATCH) {
        port->emptied_ns = port->shard->rooms.match_count >= MATCHES_WORTH_POLLING ? now_ns : 0;
    }

    if (now_ns >= port->looks_ns) {
        uint32_t overflows = udp_count_overflows(&port->socket);
        counters->socket_overflows += overflows - port->overflows;
        port->overflows = overflows;
        port->looks_ns = now_ns + (int64_t)OVERFLOWS_EVERY_MS * NS_PER_MS;
    }
}

static void read_datagrams(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct port *port = context;
    int total = 0;

    for (int batch = 0, count = UDP_RECEIVE_BATCH;
         batch < BATCHES_PER_WAKE && count == UDP_RECEIVE_BATCH; batch++) {
        int64_t now_ns = clock_now_ns();
        count = udp_receive(&port->socket, &port->receiver, now_ns / NS_PER_MS);
        note_wait(port, now_ns, count);
        for (int i = 0; i < count; i++) {
            runtime_receive(port->shard, &port->receiver.datagrams[i]);
        }
        total += count;
    }

    /* A flood keeps the socket's own event, which doesn't pause between batches. */
    bool loaded = port->shard->rooms.match_count >= MATCHES_WORTH_POLLING || total > 1;
    set_polling(port, loaded && total < BATCHES_PER_WAKE * UDP_RECEIVE_BATCH);
    event_active(port->after_reading, EV_READ, 0);
}

bool port_bind(struct port *port, const char *listen, int number, struct error *error)
{
    struct address_list addresses;
    return port->is_inherited ||
           (address_resolve(&addresses, listen != NULL ? listen : "", number, error) &&
            udp_listen(&port->socket, &addresses.addresses[0], error));
}

bool port_start_reading(struct port *port, struct event_base *loop, struct error *error)
{
    port->socket.traffic = &port->shard->context.counters.traffic;
    udp_sender_init(&port->sender, &port->socket);

    port->polling = false;
    port->emptied_ns = 0;
    port->overflows = udp_count_overflows(&port->socket);
    port->on_datagram =
        event_new(loop, port->socket.fd, EV_READ | EV_PERSIST, read_datagrams, port);
    port->on_poll = event_new(loop, -1, EV_PERSIST, read_datagrams, port);
    return (port->on_datagram != NULL && port->on_poll != NULL &&
            event_add(port->on_datagram, NULL) == 0) ||
           FAIL(error, "can't watch the game port");
}

void port_close(struct port *port)
{
    if (port->on_datagram != NULL) {
        udp_flush(&port->sender);
        event_free(port->on_datagram);
        event_free(port->on_poll);
        port->on_datagram = NULL;
    }
    if (!port->is_inherited) {
        udp_close(&port->socket);
    }
}
