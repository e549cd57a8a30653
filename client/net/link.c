#include "client/net/link.h"

#include <poll.h>
#include <sodium.h>

#include "base/clock.h"

static void send_on_wire(struct sink *sink, const struct route *route, const uint8_t *bytes,
                         size_t size)
{
    struct link *link = CONTAINER_OF(sink, struct link, wire);
    struct udp_sender sender;
    udp_sender_init(&sender, &link->socket);
    sender.sink.send(&sender.sink, route, bytes, size);
    udp_flush(&sender);
    link->bytes_sent += (int64_t)size;
}

bool link_open(struct link *link, const struct client_config *config,
               const struct link_faults *faults, struct error *error)
{
    *link = (struct link){
        .wire.send = send_on_wire, .now_ms = clock_now_ms(), .simulates = faults != NULL};
    if (!udp_open_client(&link->socket, error)) {
        return false;
    }

    if (faults != NULL) {
        link_simulator_init(&link->outbound, faults, &link->now_ms, randombytes_random());
        link_simulator_init(&link->inbound, faults, &link->now_ms, randombytes_random());
    }
    link->client = client_new(config, link->now_ms);
    link->client->config.resolve = address_resolve;
    return true;
}

static void deliver(struct link *link, struct datagram *datagram)
{
    if (client_receive(link->client, datagram) && link->on_snapshot != NULL) {
        link->on_snapshot(link);
    }
}

void link_read(struct link *link)
{
    /* Clients are single-threaded, and a load generator's thousands of them can share one. */
    static struct udp_receiver receiver;

    link->now_ms = clock_now_ms();
    int count = udp_receive(&link->socket, &receiver, link->now_ms);
    for (struct datagram *datagram = receiver.datagrams; datagram < receiver.datagrams + count;
         datagram++) {
        link->bytes_received += (int64_t)datagram->size;
        if (link->simulates) {
            link->inbound.sink.send(&link->inbound.sink, &datagram->route, datagram->bytes,
                                    datagram->size);
        } else {
            deliver(link, datagram);
        }
    }
}

int64_t link_advance(struct link *link)
{
    link->now_ms = clock_now_ms();
    if (!link->simulates) {
        return client_advance(link->client, link->now_ms, &link->wire);
    }

    struct datagram datagram;
    while (link_simulator_take(&link->inbound, &datagram)) {
        bool altered = link->inbound.taken_was_altered && link->client->stage == CLIENT_ONLINE;
        int rejected_before = link->client->dial.rejected_datagrams;
        deliver(link, &datagram);
        if (altered) {
            link->altered_datagrams++;
        }
        link->altered_accepted +=
            altered && link->client->dial.rejected_datagrams == rejected_before;
    }
    int64_t due_ms = client_advance(link->client, link->now_ms, &link->outbound.sink);
    while (link_simulator_take(&link->outbound, &datagram)) {
        send_on_wire(&link->wire, &datagram.route, datagram.bytes, datagram.size);
    }
    return MIN(due_ms,
               MIN(link_simulator_due_ms(&link->inbound), link_simulator_due_ms(&link->outbound)));
}

void link_wait(struct link *link, int64_t until_ms)
{
    int64_t due_ms = link_advance(link);
    struct pollfd socket = {.fd = link->socket.fd, .events = POLLIN};
    if (link->client->stage != CLIENT_CLOSED &&
        poll(&socket, 1, clock_timeout_ms(MIN(due_ms, until_ms))) > 0) {
        link_read(link);
    }
    link_advance(link);
}

void link_close(struct link *link, enum farewell farewell)
{
    if (link->client == NULL) {
        return;
    }

    /* Past the simulator, which would still be holding the goodbye when it is destroyed. */
    client_close(link->client, farewell, &link->wire);
    client_free(link->client);
    link->client = NULL;
    link_simulator_destroy(&link->outbound);
    link_simulator_destroy(&link->inbound);
    udp_close(&link->socket);
}
