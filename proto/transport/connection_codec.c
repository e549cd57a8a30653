#include "proto/transport/connection_codec.h"

#include "proto/transport/connection.h"

void connection_codec_visit_address(struct codec *codec, void *record)
{
    struct address *address = record;
    CODEC_BYTES(codec, address->ip);
    CODEC_ANY(codec, address->scope);
    CODEC_ANY(codec, address->port);
}

void connection_codec_visit_route(struct codec *codec, void *record)
{
    struct route *route = record;
    codec_record(codec, &route->remote, connection_codec_visit_address);
    CODEC_BYTES(codec, route->local_ip);
}

static void visit_channel(struct codec *codec, void *record)
{
    struct channel *channel = record;
    codec_buffer(codec, &channel->outgoing, CHANNEL_BACKLOG);
    CODEC_ANY(codec, channel->acknowledged);
    CODEC_RANGE(codec, channel->sent, 0, (int64_t)channel->outgoing.size);
    CODEC_RANGE(codec, channel->window, 0, CHANNEL_BACKLOG);
    CODEC_ANY(codec, channel->resend_due_ms);
    CODEC_ANY(codec, channel->waiting_since_ms);
    codec_buffer(codec, &channel->incoming, CHANNEL_MAX_INCOMING);
    CODEC_ANY(codec, channel->received);
    CODEC_ANY(codec, channel->owes_acknowledgement);
}

static void visit_meter(struct codec *codec, void *record)
{
    struct link_meter *meter = record;
    CODEC_ANY(codec, meter->measured);
    CODEC_ANY(codec, meter->round_trip_ms);
    CODEC_ANY(codec, meter->jitter_ms);
    CODEC_ANY(codec, meter->expected);
    CODEC_ANY(codec, meter->arrived);
    CODEC_RANGE(codec, meter->outbound_loss_percent, 0, 100);
}

void connection_codec_visit_connection(struct codec *codec, void *record)
{
    struct connection *connection = record;
    CODEC_ANY(codec, connection->id);
    CODEC_RANGE(codec, connection->role, ROLE_CLIENT, ROLE_SHARD);

    /* The counter comes before the keys, so a record that ends early has no key to reuse a nonce
     * with. */
    CODEC_RANGE(codec, connection->next_counter, 0, INT64_MAX);
    CODEC_RANGE(codec, connection->highest_counter, -1, INT64_MAX);
    CODEC_ANY(codec, connection->seen);
    CODEC_BYTES(codec, connection->keys.send);
    CODEC_BYTES(codec, connection->keys.receive);

    codec_record(codec, &connection->route, connection_codec_visit_route);
    codec_record(codec, &connection->channel, visit_channel);
    codec_record(codec, &connection->meter, visit_meter);
    connection->published_round_trip_ms = connection->meter.round_trip_ms;
    CODEC_RANGE(codec, connection->farewell, FAREWELL_NONE, FAREWELL_BACKLOG);
    CODEC_ANY(codec, connection->broken);

    CODEC_ANY(codec, connection->heard_ms);
    CODEC_ANY(codec, connection->answered_ms);
    CODEC_ANY(codec, connection->ping.sent_ms);
    CODEC_ANY(codec, connection->ping.awaits_pong);
    CODEC_ANY(codec, connection->ping.owes_pong);
    CODEC_ANY(codec, connection->ping.peer_stamp);
    CODEC_ANY(codec, connection->ping.peer_stamp_arrived_ms);

    codec_record(codec, &connection->path.candidate, connection_codec_visit_route);
    CODEC_BYTES(codec, connection->path.token);
    CODEC_ANY(codec, connection->path.challenged_ms);
    CODEC_ANY(codec, connection->path.owes_challenge);
}

void connection_codec_visit_noise(struct codec *codec, void *record)
{
    struct noise *noise = record;
    CODEC_RANGE(codec, noise->messages_done, 2, 2);
    CODEC_BYTES(codec, noise->chaining_key);
    CODEC_BYTES(codec, noise->hash);
    CODEC_ANY(codec, noise->nonce);
    CODEC_BYTES(codec, noise->cipher_key);
    CODEC_ANY(codec, noise->has_cipher_key);
    CODEC_BYTES(codec, noise->own_ephemeral.secret);
    CODEC_BYTES(codec, noise->own_ephemeral.public);
    CODEC_BYTES(codec, noise->remote_ephemeral);
}
