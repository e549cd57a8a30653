/* A client on a real socket and the real clock, with any simulated faults in between. */
#pragma once

#include "client/session/client.h"
#include "proto/transport/link_simulator.h"
#include "proto/transport/udp.h"

struct link {
    struct client *client;
    struct udp_socket socket;
    int64_t now_ms;
    int64_t bytes_received; /* UDP payload */
    int64_t bytes_sent;
    int altered_datagrams; /* sealed ones that the simulator tampered with, on their way in */
    int altered_accepted;

    struct sink wire;
    bool simulates;
    struct link_simulator outbound;
    struct link_simulator inbound;

    /* If set, called after each snapshot that the client takes. */
    void (*on_snapshot)(struct link *link);
};

/* `faults` may be NULL. A link must not move once it is open. */
bool link_open(struct link *link, const struct client_config *config,
               const struct link_faults *faults, struct error *error);

/* When its socket is readable. */
void link_read(struct link *link);

/* Sends what is due, and returns when it next needs to. */
int64_t link_advance(struct link *link);

/* Waits for the socket or the next deadline, but not past `until_ms`, and deals with what came. */
void link_wait(struct link *link, int64_t until_ms);

/* Says goodbye and frees the client. A link that isn't open is left alone. */
void link_close(struct link *link, enum farewell farewell);
