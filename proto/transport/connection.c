#include "proto/transport/connection.h"

#include <sodium.h>
#include <string.h>

#include "base/clock.h"
#include "proto/encoding/bits.h"

/* The first byte of the sealed content says which frames follow, in this order. */
enum frame {
    FRAME_ACKNOWLEDGEMENT = 1 << 0,
    FRAME_PING = 1 << 1,
    FRAME_PONG = 1 << 2,
    FRAME_CHALLENGE = 1 << 3,
    FRAME_RESPONSE = 1 << 4,
    FRAME_FAREWELL = 1 << 5,
    FRAME_SEGMENT = 1 << 6,
    FRAME_EXTENSION = 1 << 7, /* a length byte and that many bytes, for later versions */
};

enum {
    COUNTER_BITS = 15, /* and the next bit is ROUTINE_MARK */
    STAMP_BITS = 16,
    SEGMENT_HEADER_SIZE = 5,
    REPLAY_WINDOW = 64,
    /* A ping rides on other datagrams this often. An idle client sends one by itself less often,
     * and either end does so more often while it gets no answer. */
    PING_EVERY_MS = 1000,
    KEEPALIVE_MS = 2500,
    EAGER_KEEPALIVE_MS = 500,
    PING_RETRY_MS = 200,

    CHALLENGE_EVERY_MS = 100,
    OVERTAKING_MS = 30, /* how far a ping may get ahead of what was sent before it */
    MAX_BURST = 4,
    FAREWELL_COPIES = 3,
};

/* A datagram being put together. */
struct draft {
    uint8_t bytes[MAX_DATAGRAM];
    struct bit_writer writer;
};

void connection_init(struct connection *connection, enum connection_role role,
                     const struct handshake_result *handshake, int64_t now_ms)
{
    *connection = (struct connection){
        .id = handshake->id,
        .role = role,
        .keys = handshake->keys,
        .route = handshake->route,
        .highest_counter = -1,
        .heard_ms = now_ms,
        .answered_ms = now_ms,
        .ping.sent_ms = now_ms - KEEPALIVE_MS,
    };
}

void connection_destroy(struct connection *connection)
{
    channel_destroy(&connection->channel);
    sodium_memzero(connection, sizeof *connection);
}

void connection_write(struct connection *connection, const uint8_t *message, size_t size)
{
    connection->broken = connection->broken || !channel_append(&connection->channel, message, size);
}

bool connection_peek(struct connection *connection, const uint8_t **message, size_t *size)
{
    return channel_peek(&connection->channel, message, size);
}

bool connection_is_over(const struct connection *connection, int64_t now_ms)
{
    int64_t ends_ms = connection->role == ROLE_SHARD
                          ? connection->heard_ms + SHARD_SILENCE_LIMIT_MS
                          : MIN(connection->heard_ms + CLIENT_SILENCE_LIMIT_MS,
                                connection->answered_ms + CLIENT_UNANSWERED_LIMIT_MS);
    return connection->broken || connection->farewell != FAREWELL_NONE || now_ms >= ends_ms;
}

static bool same_route(const struct route *a, const struct route *b)
{
    return address_equal(&a->remote, &b->remote) && memcmp(a->local_ip, b->local_ip, IP_SIZE) == 0;
}

static void notice_route(struct connection *connection, const struct datagram *datagram)
{
    if (connection->role != ROLE_SHARD || same_route(&connection->route, &datagram->route)) {
        return;
    }

    if (!same_route(&connection->path.candidate, &datagram->route)) {
        connection->path.candidate = datagram->route;
        randombytes_buf(connection->path.token, PATH_TOKEN_SIZE);
    }
    if (datagram->arrived_ms - connection->path.challenged_ms >= CHALLENGE_EVERY_MS) {
        connection->path.owes_challenge = true;
    }
}

static void read_pong(struct connection *connection, struct bit_reader *reader, int64_t now_ms)
{
    /* The peer has added the time for which it held the stamp. */
    int64_t round_trip_ms = now_ms - bits_widen(bits_read(reader, STAMP_BITS), STAMP_BITS, now_ms);
    int loss_percent = (int)bits_read(reader, 8);

    link_meter_add_round_trip(&connection->meter, (int)MAX(round_trip_ms, 0));
    connection->published_round_trip_ms = connection->meter.round_trip_ms;
    connection->meter.outbound_loss_percent = MIN(loss_percent, 100);
    connection->ping.awaits_pong = false;
    connection->answered_ms = now_ms;

    channel_note_answered(&connection->channel, now_ms - round_trip_ms - OVERTAKING_MS);
}

static void read_path_frames(struct connection *connection, struct bit_reader *reader,
                             unsigned frames, const struct route *from)
{
    const uint8_t *challenge =
        (frames & FRAME_CHALLENGE) ? bits_take_bytes(reader, PATH_TOKEN_SIZE) : NULL;
    if (challenge != NULL && connection->role == ROLE_CLIENT) {
        memcpy(connection->path.token, challenge, PATH_TOKEN_SIZE);
        connection->path.owes_response = true;
    }

    const uint8_t *response =
        (frames & FRAME_RESPONSE) ? bits_take_bytes(reader, PATH_TOKEN_SIZE) : NULL;
    if (response != NULL && same_route(&connection->path.candidate, from) &&
        sodium_memcmp(response, connection->path.token, PATH_TOKEN_SIZE) == 0) {
        connection->route = connection->path.candidate;
        connection->path.candidate = (struct route){0};
        channel_note_answered(&connection->channel, NEVER_MS);
        connection->path.owes_challenge = false;
    }
}

static void read_frames(struct connection *connection, struct bit_reader *reader,
                        const struct datagram *datagram)
{
    struct channel *channel = &connection->channel;
    int64_t now_ms = datagram->arrived_ms;
    unsigned frames = (unsigned)bits_read(reader, 8);

    if (frames & FRAME_ACKNOWLEDGEMENT) {
        int64_t received = bits_widen(bits_read(reader, CHANNEL_OFFSET_BITS), CHANNEL_OFFSET_BITS,
                                      channel->acknowledged);
        channel_take_acknowledgement(channel, received, now_ms,
                                     link_meter_timeout_ms(&connection->meter));
    }
    if (frames & FRAME_PING) {
        connection->ping.peer_stamp = (uint16_t)bits_read(reader, STAMP_BITS);
        connection->ping.peer_stamp_arrived_ms = now_ms;
        connection->ping.owes_pong = true;
    }
    if (frames & FRAME_PONG) {
        read_pong(connection, reader, now_ms);
    }
    read_path_frames(connection, reader, frames, &datagram->route);
    if (frames & FRAME_FAREWELL) {
        uint64_t farewell = bits_read(reader, 8);
        connection->farewell = farewell == FAREWELL_LEAVING || farewell == FAREWELL_BACKLOG
                                   ? (enum farewell)farewell
                                   : FAREWELL_DETACHING;
    }
    if (frames & FRAME_SEGMENT) {
        struct segment segment;
        segment.offset = bits_widen(bits_read(reader, CHANNEL_OFFSET_BITS), CHANNEL_OFFSET_BITS,
                                    channel->received);
        segment.size = bits_read(reader, 16);
        segment.bytes = bits_take_bytes(reader, segment.size);
        if (segment.bytes != NULL) {
            channel_take_segment(channel, &segment);
        }
    }
    if (frames & FRAME_EXTENSION) {
        bits_take_bytes(reader, bits_read(reader, 8));
    }
}

static bool is_replay(const struct connection *connection, int64_t counter)
{
    int64_t age = connection->highest_counter - counter;
    return counter < 0 || age >= REPLAY_WINDOW || (age >= 0 && (connection->seen >> age & 1) != 0);
}

static void mark_seen(struct connection *connection, int64_t counter)
{
    int64_t advance = MAX(counter - connection->highest_counter, 0);
    connection->seen = advance < REPLAY_WINDOW ? connection->seen << advance : 0;
    connection->highest_counter += advance;
    connection->seen |= UINT64_C(1) << (connection->highest_counter - counter);
    link_meter_add_datagram(&connection->meter, advance);
}

bool connection_open(struct connection *connection, struct datagram *datagram,
                     struct payload *payload)
{
    if (!datagram_is_sealed(datagram) || connection_id_from(datagram->bytes) != connection->id) {
        return false;
    }

    struct bit_reader reader = {.bytes = datagram->bytes,
                                .size = datagram->size - NOISE_TAG_SIZE,
                                .used = CONNECTION_ID_SIZE};
    int64_t counter =
        bits_widen(bits_read(&reader, COUNTER_BITS), COUNTER_BITS, connection->highest_counter + 1);
    bits_read_flag(&reader);
    if (is_replay(connection, counter) ||
        !noise_open(connection->keys.receive, (uint64_t)counter, datagram->bytes,
                    SEALED_HEADER_SIZE, datagram->bytes + SEALED_HEADER_SIZE,
                    reader.size - SEALED_HEADER_SIZE)) {
        return false;
    }

    if (counter > connection->highest_counter) {
        notice_route(connection, datagram);
    }
    mark_seen(connection, counter);
    connection->heard_ms = MAX(connection->heard_ms, datagram->arrived_ms);
    read_frames(connection, &reader, datagram);

    *payload = (struct payload){reader.bytes + reader.used,
                                reader.failed ? 0 : reader.size - reader.used, counter};
    return true;
}

static void draft_begin(struct draft *draft, const struct connection *connection)
{
    draft->writer =
        (struct bit_writer){.bytes = draft->bytes, .capacity = MAX_DATAGRAM - NOISE_TAG_SIZE};
    bits_write(&draft->writer, connection->id, 8 * CONNECTION_ID_SIZE);
    bits_write(&draft->writer, (uint64_t)connection->next_counter, COUNTER_BITS);
    bits_write_flag(&draft->writer, false);
    bits_write(&draft->writer, 0, 8);
}

static struct bit_writer *draft_frame(struct draft *draft, enum frame frame)
{
    draft->bytes[SEALED_HEADER_SIZE] |= frame;
    return &draft->writer;
}

static void draft_send(struct draft *draft, struct connection *connection,
                       const struct route *route, struct sink *sink)
{
    size_t size = draft->writer.size;
    noise_seal(connection->keys.send, (uint64_t)connection->next_counter++, draft->bytes,
               SEALED_HEADER_SIZE, draft->bytes + SEALED_HEADER_SIZE, size - SEALED_HEADER_SIZE);
    sink->send(sink, route, draft->bytes, size + NOISE_TAG_SIZE);
}

/* A round trip measured during congestion may be far too long once that clears. A ping is small
 * enough to repeat without waiting that out, and its pong shows at once what has been lost. */
static int64_t keepalive_due_ms(const struct connection *connection)
{
    const struct channel *channel = &connection->channel;
    if (connection->role == ROLE_CLIENT && connection->ping.awaits_pong) {
        return connection->ping.sent_ms + PING_RETRY_MS;
    }
    if (channel->sent > 0) {
        return MAX(connection->ping.sent_ms, channel->waiting_since_ms) + PING_RETRY_MS;
    }
    if (connection->role == ROLE_SHARD) {
        return NEVER_MS;
    }
    return connection->ping.sent_ms + (connection->is_eager ? EAGER_KEEPALIVE_MS : KEEPALIVE_MS);
}

static void write_link_frames(struct connection *connection, struct draft *draft, int64_t now_ms)
{
    if (now_ms - connection->ping.sent_ms >= PING_EVERY_MS ||
        now_ms >= keepalive_due_ms(connection)) {
        bits_write(draft_frame(draft, FRAME_PING), (uint64_t)now_ms, STAMP_BITS);
        connection->ping.sent_ms = now_ms;
        connection->ping.awaits_pong = true;
    }
    if (connection->ping.owes_pong) {
        int64_t held_ms = now_ms - connection->ping.peer_stamp_arrived_ms;
        bits_write(draft_frame(draft, FRAME_PONG),
                   (uint64_t)(connection->ping.peer_stamp + held_ms), STAMP_BITS);
        bits_write(&draft->writer, (uint64_t)link_meter_inbound_loss_percent(&connection->meter),
                   8);
        connection->ping.owes_pong = false;
    }
    if (connection->path.owes_response) {
        bits_write_bytes(draft_frame(draft, FRAME_RESPONSE), connection->path.token,
                         PATH_TOKEN_SIZE);
        connection->path.owes_response = false;
    }
}

static void send_with(struct connection *connection, int64_t now_ms, struct payload payload,
                      bool is_routine, struct sink *sink)
{
    struct channel *channel = &connection->channel;
    struct draft draft;
    draft_begin(&draft, connection);

    if (channel->owes_acknowledgement) {
        bits_write(draft_frame(&draft, FRAME_ACKNOWLEDGEMENT), (uint64_t)channel->received,
                   CHANNEL_OFFSET_BITS);
        channel->owes_acknowledgement = false;
    }
    write_link_frames(connection, &draft, now_ms);

    struct segment segment;
    size_t room = draft.writer.capacity - draft.writer.size - SEGMENT_HEADER_SIZE - payload.size;
    if (channel_next_segment(channel, now_ms, link_meter_timeout_ms(&connection->meter), room,
                             &segment)) {
        bits_write(draft_frame(&draft, FRAME_SEGMENT), (uint64_t)segment.offset,
                   CHANNEL_OFFSET_BITS);
        bits_write(&draft.writer, segment.size, 16);
        bits_write_bytes(&draft.writer, segment.bytes, segment.size);
    }

    bits_write_bytes(&draft.writer, payload.bytes, payload.size);
    if (is_routine && (draft.bytes[SEALED_HEADER_SIZE] & (FRAME_SEGMENT | FRAME_RESPONSE)) == 0) {
        draft.bytes[SEALED_HEADER_SIZE - 1] |= ROUTINE_MARK;
    }
    draft_send(&draft, connection, &connection->route, sink);
}

void connection_send(struct connection *connection, int64_t now_ms, const uint8_t *payload,
                     size_t size, struct sink *sink)
{
    send_with(connection, now_ms, (struct payload){payload, size}, false, sink);
}

void connection_send_routine(struct connection *connection, int64_t now_ms, const uint8_t *payload,
                             size_t size, struct sink *sink)
{
    send_with(connection, now_ms, (struct payload){payload, size}, true, sink);
}

int64_t connection_due_ms(const struct connection *connection)
{
    /* A playing or idle client's pong can wait for its next datagram. */
    if (connection->channel.owes_acknowledgement || connection->path.owes_challenge ||
        connection->path.owes_response ||
        (connection->ping.owes_pong && (connection->role == ROLE_SHARD || connection->is_eager))) {
        return 0;
    }
    return MIN(channel_send_due_ms(&connection->channel), keepalive_due_ms(connection));
}

void connection_flush_urgent(struct connection *connection, int64_t now_ms, struct sink *sink)
{
    if (connection->path.owes_challenge) {
        struct draft draft;
        draft_begin(&draft, connection);
        bits_write_bytes(draft_frame(&draft, FRAME_CHALLENGE), connection->path.token,
                         PATH_TOKEN_SIZE);
        draft_send(&draft, connection, &connection->path.candidate, sink);
        connection->path.owes_challenge = false;
        connection->path.challenged_ms = now_ms;
    }

    for (int i = 0; i < MAX_BURST && now_ms >= channel_send_due_ms(&connection->channel); i++) {
        connection_send(connection, now_ms, NULL, 0, sink);
    }
}

void connection_flush(struct connection *connection, int64_t now_ms, struct sink *sink)
{
    int64_t counter = connection->next_counter;
    connection_flush_urgent(connection, now_ms, sink);
    if (connection->next_counter == counter && now_ms >= connection_due_ms(connection)) {
        connection_send(connection, now_ms, NULL, 0, sink);
    }
}

void connection_close(struct connection *connection, enum farewell farewell, struct sink *sink)
{
    for (int i = 0; i < FAREWELL_COPIES; i++) {
        struct draft draft;
        draft_begin(&draft, connection);
        bits_write(draft_frame(&draft, FRAME_FAREWELL), farewell, 8);
        draft_send(&draft, connection, &connection->route, sink);
    }
}
