#include "proto/transport/channel.h"

#include "base/clock.h"
#include "base/macros.h"

enum {
    LENGTH_SIZE = 2,

    /* The window opens as bytes are acknowledged and shuts on a loss, which paces large transfers.
     */
    LEAST_WINDOW = 2 * 1024,
    MOST_WINDOW = 16 * 1024,
};

void channel_destroy(struct channel *channel)
{
    buffer_release(&channel->outgoing);
    buffer_release(&channel->incoming);
}

bool channel_append(struct channel *channel, const uint8_t *message, size_t size)
{
    if (size > MAX_MESSAGE || channel->outgoing.size + LENGTH_SIZE + size > CHANNEL_BACKLOG) {
        return false;
    }

    uint8_t length[LENGTH_SIZE] = {(uint8_t)size, (uint8_t)(size >> 8)};
    buffer_append(&channel->outgoing, length, sizeof length);
    buffer_append(&channel->outgoing, message, size);
    return true;
}

static size_t first_message_size(const struct channel *channel)
{
    return channel->incoming.bytes[0] | (size_t)channel->incoming.bytes[1] << 8;
}

bool channel_peek(const struct channel *channel, const uint8_t **message, size_t *size)
{
    if (channel->incoming.size < LENGTH_SIZE) {
        return false;
    }

    size_t announced = first_message_size(channel);
    *message = channel->incoming.bytes + LENGTH_SIZE;
    *size = announced > MAX_MESSAGE ? 0 : announced;
    return channel->incoming.size >= LENGTH_SIZE + *size;
}

void channel_drop(struct channel *channel)
{
    size_t announced = first_message_size(channel);
    buffer_consume(&channel->incoming,
                   announced > MAX_MESSAGE ? channel->incoming.size : LENGTH_SIZE + announced);
}

static size_t sendable(const struct channel *channel)
{
    size_t limit = MIN(channel->outgoing.size, LEAST_WINDOW + channel->window);
    return limit > channel->sent ? limit - channel->sent : 0;
}

int64_t channel_send_due_ms(const struct channel *channel)
{
    if (sendable(channel) > 0) {
        return 0;
    }
    return channel->sent > 0 ? channel->resend_due_ms : NEVER_MS;
}

bool channel_next_segment(struct channel *channel, int64_t now_ms, int timeout_ms, size_t room,
                          struct segment *segment)
{
    if (channel->sent > 0 && now_ms >= channel->resend_due_ms) {
        channel->sent = 0;
        channel->window = 0;
    }

    size_t size = MIN(sendable(channel), room);
    if (size == 0) {
        return false;
    }
    if (channel->sent == 0) {
        channel->resend_due_ms = now_ms + timeout_ms;
        channel->waiting_since_ms = now_ms;
    }

    *segment = (struct segment){channel->acknowledged + (int64_t)channel->sent,
                                channel->outgoing.bytes + channel->sent, size};
    channel->sent += size;
    return true;
}

void channel_take_segment(struct channel *channel, const struct segment *segment)
{
    int64_t known = channel->received - segment->offset;
    channel->owes_acknowledgement = true;
    if (known < 0 || known >= (int64_t)segment->size) {
        return;
    }

    size_t fresh =
        MIN(segment->size - (size_t)known, CHANNEL_MAX_INCOMING - channel->incoming.size);
    buffer_append(&channel->incoming, segment->bytes + known, fresh);
    channel->received += (int64_t)fresh;
}

void channel_take_acknowledgement(struct channel *channel, int64_t received, int64_t now_ms,
                                  int timeout_ms)
{
    int64_t gained = received - channel->acknowledged;
    if (gained <= 0 || gained > (int64_t)channel->outgoing.size) {
        return;
    }

    buffer_consume(&channel->outgoing, (size_t)gained);
    channel->acknowledged = received;
    channel->sent -= MIN(channel->sent, (size_t)gained);
    channel->window = MIN(channel->window + (size_t)gained, MOST_WINDOW - LEAST_WINDOW);
    channel->resend_due_ms = now_ms + timeout_ms;
    channel->waiting_since_ms = now_ms;
}

void channel_note_answered(struct channel *channel, int64_t sent_ms)
{
    if (channel->waiting_since_ms <= sent_ms) {
        channel->resend_due_ms = 0;
    }
}
