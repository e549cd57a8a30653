#include "gateway/hosting/uplink.h"

#include "base/clock.h"

enum {
    /* Trying a reply on the wrong client costs a key exchange, so only so many await one. The
     * hellos of any others are dropped, and they repeat them. */
    MAX_DIALLING = 32,
    DIALLING_PLACE_MS = 500,
    BATCHES_PER_WAKE = 32,
};

struct resolved {
    struct address_list addresses;
    struct error error;
    bool is_found;
};

static void resolve(const char *question, void *answer)
{
    struct resolved *resolved = answer;
    resolved->is_found =
        address_resolve(&resolved->addresses, question, DEFAULT_SHARD_PORT, &resolved->error);
}

static void take_resolved(struct lookup *lookup, const void *answer)
{
    struct uplink_user *user = CONTAINER_OF(lookup, struct uplink_user, redirect);
    const struct resolved *resolved = answer;
    if (resolved != NULL) {
        client_take_addresses(user->client, resolved->is_found ? &resolved->addresses : NULL,
                              resolved->error.text);
        schedule_wake(user->task);
    }
}

static void stop_dialling(struct uplink_user *user)
{
    if (user->dialling_since_ms != 0) {
        TAILQ_REMOVE(&user->uplink->dialling, user, link);
        user->uplink->dialling_count--;
        user->dialling_since_ms = 0;
    }
}

/* Returns whether it has a place among those that await a reply. */
static bool start_dialling(struct uplink_user *user)
{
    struct uplink *uplink = user->uplink;
    int64_t now_ms = clock_now_ms();
    if (user->dialling_since_ms != 0) {
        return true;
    }

    if (uplink->dialling_count == MAX_DIALLING) {
        struct uplink_user *oldest = TAILQ_FIRST(&uplink->dialling);
        if (now_ms - oldest->dialling_since_ms < DIALLING_PLACE_MS) {
            return false;
        }
        stop_dialling(oldest);
    }

    user->dialling_since_ms = now_ms;
    TAILQ_INSERT_TAIL(&uplink->dialling, user, link);
    uplink->dialling_count++;
    return true;
}

static void send_for_user(struct sink *sink, const struct route *route, const uint8_t *bytes,
                          size_t size)
{
    struct uplink_user *user = CONTAINER_OF(sink, struct uplink_user, sink);
    bool is_knock =
        user->connection_id != 0 && knock_connection_id(bytes, size) == user->connection_id;
    if (bytes[0] != HANDSHAKE_HELLO || is_knock || start_dialling(user)) {
        struct sink *wire = &user->uplink->sender.sink;
        wire->send(wire, route, bytes, size);
    }
}

static void deliver_handshake(struct uplink *uplink, struct datagram *datagram)
{
    uint32_t id = knock_connection_id(datagram->bytes, datagram->size);
    struct uplink_user *user = index_find(&uplink->connections, &id, sizeof id);
    if (user != NULL && knock_is_answered_by(&user->client->dial.knock, datagram)) {
        user->take_datagram(user, datagram);
        return;
    }

    TAILQ_FOREACH (user, &uplink->dialling, link) {
        if (!dialer_may_take(&user->client->dial.dialer, datagram)) {
            continue;
        }

        user->take_datagram(user, datagram);
        if (datagram->bytes[0] == HANDSHAKE_COOKIE || user->client->stage != CLIENT_DIALLING) {
            uplink_follow(user, user->client);
            schedule_wake(user->task);
            return;
        }
    }
}

static void deliver(struct uplink *uplink, struct datagram *datagram)
{
    if (!datagram_is_sealed(datagram)) {
        deliver_handshake(uplink, datagram);
        return;
    }

    uint32_t id = connection_id_from(datagram->bytes);
    struct uplink_user *user = index_find(&uplink->connections, &id, sizeof id);
    if (user != NULL && user->take_datagram(user, datagram)) {
        schedule_wake(user->task);
    }
}

static void read_datagrams(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct uplink *uplink = context;
    for (int batch = 0, count = UDP_RECEIVE_BATCH;
         batch < BATCHES_PER_WAKE && count == UDP_RECEIVE_BATCH; batch++) {
        count = udp_receive(&uplink->socket, &uplink->receiver, clock_now_ms());
        for (int i = 0; i < count; i++) {
            deliver(uplink, &uplink->receiver.datagrams[i]);
        }
    }
}

bool uplink_open(struct uplink *uplink, struct event_base *loop, struct error *error)
{
    TAILQ_INIT(&uplink->dialling);
    if (!lookup_process_start(&uplink->resolver, loop, resolve, sizeof(struct resolved), error) ||
        !udp_open_client(&uplink->socket, error)) {
        return false;
    }

    udp_enlarge_buffers(&uplink->socket);
    udp_sender_init(&uplink->sender, &uplink->socket);
    uplink->on_datagram =
        event_new(loop, uplink->socket.fd, EV_READ | EV_PERSIST, read_datagrams, uplink);
    event_add(uplink->on_datagram, NULL);
    return true;
}

void uplink_close(struct uplink *uplink)
{
    if (uplink->on_datagram != NULL) {
        uplink_flush(uplink);
        event_free(uplink->on_datagram);
        udp_close(&uplink->socket);
    }
    lookup_process_stop(&uplink->resolver);
}

void uplink_flush(struct uplink *uplink)
{
    udp_flush(&uplink->sender);
}

void uplink_join(struct uplink_user *user, struct uplink *uplink, struct task *task,
                 bool (*take_datagram)(struct uplink_user *user, struct datagram *datagram))
{
    *user = (struct uplink_user){
        .sink.send = send_for_user, .uplink = uplink, .task = task, .take_datagram = take_datagram};
}

/* Two shards may by chance give out one id. The later client then hears nothing, and dials again.
 */
static void index_connection(struct uplink_user *user, uint32_t id)
{
    struct index *connections = &user->uplink->connections;
    if (user->connection_id != 0) {
        index_remove(connections, &user->entry);
        user->connection_id = 0;
    }
    if (id != 0 && index_find(connections, &id, sizeof id) == NULL) {
        user->connection_id = id;
        index_add(connections, &user->entry, &user->connection_id, sizeof id, user);
    }
}

void uplink_follow(struct uplink_user *user, struct client *client)
{
    user->client = client;
    if (client == NULL || client->stage != CLIENT_DIALLING) {
        stop_dialling(user);
    }

    uint32_t id = client != NULL ? client->connection.id : 0;
    if (id != user->connection_id) {
        index_connection(user, id);
    }

    const char *awaited = client != NULL ? client_awaited_address(client) : NULL;
    if (awaited == NULL) {
        lookup_cancel(&user->redirect);
    } else if (user->redirect.process == NULL) {
        lookup_begin(&user->redirect, &user->uplink->resolver, awaited, take_resolved);
    }
}
