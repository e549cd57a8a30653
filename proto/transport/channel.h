/* Reliable, ordered messages over lossy datagrams. The messages form one stream of bytes, cut into
 * segments wherever a datagram ends. The receiver takes only the next bytes that it lacks, and the
 * sender goes back to the first unacknowledged byte when it hears nothing. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

enum {
    MAX_MESSAGE = 16 * 1024,
    CHANNEL_BACKLOG = 96 * 1024, /* unacknowledged bytes, beyond which the peer is too slow */
    CHANNEL_MAX_INCOMING = MAX_MESSAGE + 2048,
    CHANNEL_OFFSET_BITS = 24,
};

struct channel {
    struct buffer outgoing; /* from the first unacknowledged byte */
    int64_t acknowledged;   /* that byte's offset in the stream */
    size_t sent;            /* of `outgoing`, since last going back */
    size_t window;          /* how much may be sent before an acknowledgement */
    int64_t resend_due_ms;
    int64_t waiting_since_ms; /* for the next acknowledgement */

    struct buffer incoming; /* received, and not yet taken */
    int64_t received;
    bool owes_acknowledgement;
};

struct segment {
    int64_t offset;
    const uint8_t *bytes;
    size_t size;
};

void channel_destroy(struct channel *channel);

/* False, with nothing queued, if the backlog is full. */
bool channel_append(struct channel *channel, const uint8_t *message, size_t size);

/* Shows the next whole message, which stays until channel_drop(). While messages are left there,
 * the channel fills and stops acknowledging, which pushes back on the peer.
 *
 * One that announces more than MAX_MESSAGE is shown at once and as empty, which is malformed.
 * Nothing after it means anything, so the caller must end the connection. */
bool channel_peek(const struct channel *channel, const uint8_t **message, size_t *size);
void channel_drop(struct channel *channel);

/* For the connection. */
int64_t channel_send_due_ms(const struct channel *channel);
bool channel_next_segment(struct channel *channel, int64_t now_ms, int timeout_ms, size_t room,
                          struct segment *segment);
void channel_take_segment(struct channel *channel, const struct segment *segment);
void channel_take_acknowledgement(struct channel *channel, int64_t received, int64_t now_ms,
                                  int timeout_ms);

/* The peer has answered something sent at this time, so what was sent before it and is still
 * unacknowledged has been lost. */
void channel_note_answered(struct channel *channel, int64_t sent_ms);
