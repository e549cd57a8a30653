/* The UDP socket, read and written in batches, since system calls are most of a room's cost. */
#pragma once

#include <netinet/in.h>

#include "proto/transport/datagram.h"

enum {
    UDP_RECEIVE_BATCH = 64,
    UDP_SEND_BATCH = 16
};

struct udp_traffic {
    _Atomic int64_t datagrams_in;
    _Atomic int64_t bytes_in;
    _Atomic int64_t datagrams_out;
    _Atomic int64_t bytes_out;
    _Atomic int64_t unsent;
};

/* Any thread may send through it. */
struct udp_socket {
    int fd;
    int family;
    bool has_many_addresses;
    struct udp_traffic *traffic; /* where to count, or NULL */
};

/* One datagram's share of a batched system call. */
struct udp_envelope {
    struct sockaddr_in6 peer;
    struct iovec data;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(struct in6_pktinfo))];
};

/* Gathers datagrams until it is full or flushed. Owned by one thread. */
struct udp_sender {
    struct sink sink;
    struct udp_socket socket;
    int count;
    size_t used;
    struct mmsghdr headers[UDP_SEND_BATCH];
    struct udp_envelope envelopes[UDP_SEND_BATCH];
    uint8_t bytes[3 * MAX_DATAGRAM];
};

/* A zeroed one is ready. It must not move. */
struct udp_receiver {
    int untouched; /* headers at the end that are still set up from an earlier call */
    struct datagram datagrams[UDP_RECEIVE_BATCH];
    struct mmsghdr headers[UDP_RECEIVE_BATCH];
    struct udp_envelope envelopes[UDP_RECEIVE_BATCH];
    uint8_t bytes[UDP_RECEIVE_BATCH][MAX_DATAGRAM];
};

bool udp_listen(struct udp_socket *socket, const struct address *address, struct error *error);

/* The same, with a socket that is already bound. */
void udp_adopt(struct udp_socket *socket, int fd);

/* A socket on a port of the kernel's choosing, that can reach both families. */
bool udp_open_client(struct udp_socket *socket, struct error *error);

/* For a socket that serves many. Not for one from systemd, which can give its sockets more than
 * net.core.rmem_max: asking again would cut them down to that. */
void udp_enlarge_buffers(const struct udp_socket *socket);
void udp_close(struct udp_socket *socket);

/* How many datagrams the kernel has dropped because the socket was full. It wraps. */
uint32_t udp_count_overflows(const struct udp_socket *socket);

/* Fills in `receiver->datagrams` and returns how many. An oversized one has the size 0. */
int udp_receive(const struct udp_socket *socket, struct udp_receiver *receiver, int64_t now_ms);

void udp_sender_init(struct udp_sender *sender, const struct udp_socket *socket);
void udp_flush(struct udp_sender *sender);
