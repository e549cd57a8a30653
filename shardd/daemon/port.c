#include "shardd/daemon/port.h"

#include "base/clock.h"
#include "shardd/runtime/runtime.h"

enum {
    /* Under load, reading the socket on a timer costs far less than waking for each datagram. */
    POLL_EVERY_US = 4000,
    MATCHES_WORTH_POLLING = 12,
    BATCHES_PER_WAKE = 32,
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

static void read_datagrams(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct port *port = context;
    int total = 0;

    for (int batch = 0, count = UDP_RECEIVE_BATCH;
         batch < BATCHES_PER_WAKE && count == UDP_RECEIVE_BATCH; batch++) {
        count = udp_receive(&port->socket, &port->receiver, clock_now_ms());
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
