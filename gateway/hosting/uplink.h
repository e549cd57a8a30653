/* The one UDP socket through which all of a thread's clients reach their shards, so that datagrams
 * come and go in batches. A sealed datagram names its connection, and so does the answer to a
 * knock. A handshake's reply names nothing, and is tried on the few clients that await one. */
#pragma once

#include "base/index.h"
#include "client/session/client.h"
#include "gateway/hosting/lookup_process.h"
#include "gateway/hosting/schedule.h"
#include "proto/transport/udp.h"

/* One client's use of it. */
struct uplink_user {
    struct sink sink; /* for the client to send through */
    struct uplink *uplink;
    struct task *task;
    struct client *client; /* as of the last uplink_follow() */

    /* Returns whether the task should run at once. */
    bool (*take_datagram)(struct uplink_user *user, struct datagram *datagram);

    uint32_t connection_id; /* 0 unless it is in the index */
    struct index_entry entry;
    TAILQ_ENTRY(uplink_user) link;
    int64_t dialling_since_ms; /* 0 unless it is among those that await a reply */
    struct lookup redirect;
};

struct uplink {
    struct udp_socket socket;
    struct udp_sender sender;
    struct udp_receiver receiver;
    struct event *on_datagram;
    struct lookup_process resolver;
    struct index connections;
    TAILQ_HEAD(, uplink_user) dialling; /* in the order of their first hellos */
    int dialling_count;
};

/* It must be zeroed, and must not move. Close it even after a failure. */
bool uplink_open(struct uplink *uplink, struct event_base *loop, struct error *error);
void uplink_close(struct uplink *uplink);

/* Sends what the clients have gathered. */
void uplink_flush(struct uplink *uplink);

void uplink_join(struct uplink_user *user, struct uplink *uplink, struct task *task,
                 bool (*take_datagram)(struct uplink_user *user, struct datagram *datagram));

/* After the client has been advanced or replaced. With NULL the user has left. */
void uplink_follow(struct uplink_user *user, struct client *client);
