#include "tests/bench/ssh/relay.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "proto/transport/address.h"
#include "tests/support/process.h"

enum {
    PACKET_SIZE = 1400,
    TCP_IP_HEADER_SIZE = 52
};

struct packet {
    struct packet *next;
    int64_t due_ns;
    size_t size;
    uint8_t bytes[PACKET_SIZE];
};

struct lane {
    int from;
    int to;
    int bytes_per_s;
    int64_t free_ns; /* when the wire has sent what it already has */
    struct packet *first;
    struct packet *last;
};

static void take_packet(struct lane *lane, int one_way_ms)
{
    struct packet *packet = memory_new(1, sizeof *packet);
    ssize_t size = read(lane->from, packet->bytes, sizeof packet->bytes);
    if (size <= 0) {
        _exit(0);
    }

    int64_t now_ns = clock_now_ns();
    lane->free_ns =
        MAX(lane->free_ns, now_ns) +
        (lane->bytes_per_s > 0 ? (size + TCP_IP_HEADER_SIZE) * NS_PER_S / lane->bytes_per_s : 0);
    packet->size = (size_t)size;
    packet->due_ns = lane->free_ns + (int64_t)one_way_ms * NS_PER_MS;
    *(lane->first != NULL ? &lane->last->next : &lane->first) = packet;
    lane->last = packet;
}

static void deliver(struct lane *lane)
{
    while (lane->first != NULL && lane->first->due_ns <= clock_now_ns()) {
        struct packet *packet = lane->first;
        lane->first = packet->next;
        if (write(lane->to, packet->bytes, packet->size) < 0) {
            _exit(0);
        }
        free(packet);
    }
}

static _Noreturn void run(int listener, struct address to, int one_way_ms, int down_bytes_per_s)
{
    struct sockaddr_in6 name;
    socklen_t size = address_to_socket(&to, AF_INET, (struct sockaddr *)&name);
    poll(&(struct pollfd){listener, POLLIN}, 1, -1);
    int client = accept(listener, NULL, NULL);
    int server = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(server, (struct sockaddr *)&name, size) != 0) {
        _exit(1);
    }

    struct lane lanes[] = {{client, server}, {server, client, down_bytes_per_s}};
    for (int i = 0; i < 2; i++) {
        setsockopt(lanes[i].to, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    }
    for (;;) {
        struct pollfd sources[] = {{client, POLLIN}, {server, POLLIN}};
        poll(sources, 2, 1);
        for (int i = 0; i < 2; i++) {
            if (sources[i].revents != 0) {
                take_packet(&lanes[i], one_way_ms);
            }
            deliver(&lanes[i]);
        }
    }
}

struct relay relay_start(int to_port, int one_way_ms, int down_bytes_per_s)
{
    struct address_list loopback;
    struct error error;
    assert_true(address_resolve(&loopback, "127.0.0.1", 0, &error));
    int listener = address_bind(&loopback.addresses[0], SOCK_STREAM, &error);
    assert_int_equal(listen(listener, 1), 0);

    struct relay relay = {address_of_socket(listener).port};
    loopback.addresses[0].port = (uint16_t)to_port;
    pid_t pid = fork();
    if (pid == 0) {
        run(listener, loopback.addresses[0], one_way_ms, down_bytes_per_s);
    }
    process_adopt(pid);
    close(listener);
    return relay;
}
