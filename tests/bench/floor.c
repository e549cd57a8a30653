/* The least that a server can cost if it hears from and answers every player on every tick: one
 * thread that wakes once a tick, opens and seals one datagram each way per player in batches of 64,
 * and has no game. A child process plays the clients, each on a socket of its own.
 *
 * Usage: floor PLAYERS SECONDS. It prints one line of JSON. */
#include "base/clock.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "proto/transport/noise.h"

#include <arpa/inet.h>
#include <err.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/prctl.h>

#include <time.h>
#include <unistd.h>

enum {
    TICKS_PER_S = 30,
    WARM_UP_TICKS = 2 * TICKS_PER_S,
    BATCH = 64,
    CONTENT_SIZE = 16,
    SOCKET_BUFFER_BYTES = 4 << 20,
};

struct packet {
    struct {
        uint32_t player;
        uint32_t counter;
    } header;
    uint8_t content[CONTENT_SIZE];
    uint8_t tag[NOISE_TAG_SIZE];
};

struct batch {
    struct mmsghdr headers[BATCH];
    struct iovec data[BATCH];
    struct sockaddr_in peers[BATCH];
    struct packet packets[BATCH];
};

/* One key serves everyone, since which key it is makes no difference to the cost. */
static const uint8_t key[KEY_SIZE] = {1};

static void seal(struct packet *packet, int player, int counter)
{
    *packet = (struct packet){.header = {(uint32_t)player, (uint32_t)counter}};
    noise_seal(key, packet->header.counter, (const uint8_t *)&packet->header, sizeof packet->header,
               packet->content, CONTENT_SIZE);
}

static bool unseal(struct packet *packet)
{
    return noise_open(key, packet->header.counter, (const uint8_t *)&packet->header,
                      sizeof packet->header, packet->content, CONTENT_SIZE);
}

static _Noreturn void run_clients(const struct sockaddr_in *server, int players)
{
    file_raise_limit();

    int epoll_fd = epoll_create1(0);
    int *sockets = memory_new((size_t)players, sizeof *sockets);
    for (int i = 0; i < players; i++) {
        sockets[i] = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
        if (connect(sockets[i], (const struct sockaddr *)server, sizeof *server) != 0) {
            err(EXIT_FAILURE, "can't open a client's socket");
        }
        epoll_ctl(epoll_fd, EPOLL_CTL_ADD, sockets[i],
                  &(struct epoll_event){EPOLLIN, {.fd = sockets[i]}});
    }

    struct packet packet;
    struct epoll_event events[BATCH];
    int64_t began_ms = clock_now_ms();
    for (int64_t sent = 0;;) {
        int64_t due = (clock_now_ms() - began_ms) * players * TICKS_PER_S / MS_PER_S;
        for (int i = 0; i < BATCH && sent < due; i++, sent++) {
            seal(&packet, (int)(sent % players), (int)(sent / players));
            send(sockets[sent % players], &packet, sizeof packet, 0);
        }

        int count = epoll_wait(epoll_fd, events, BATCH, sent < due ? 0 : 1);
        for (int i = 0; i < count; i++) {
            recv(events[i].data.fd, &packet, sizeof packet, 0);
        }
    }
}

static void prepare_batch(struct batch *batch)
{
    for (int i = 0; i < BATCH; i++) {
        batch->data[i] = (struct iovec){&batch->packets[i], sizeof batch->packets[i]};
        batch->headers[i].msg_hdr = (struct msghdr){.msg_name = &batch->peers[i],
                                                    .msg_namelen = sizeof batch->peers[i],
                                                    .msg_iov = &batch->data[i],
                                                    .msg_iovlen = 1};
    }
}

/* Returns how many datagrams it answered. */
static int serve_tick(int fd, struct batch *batch, int tick)
{
    int answered = 0;
    for (int count = BATCH; count == BATCH;) {
        count = recvmmsg(fd, batch->headers, BATCH, MSG_DONTWAIT, NULL);
        for (int i = 0; i < count; i++) {
            if (!unseal(&batch->packets[i])) {
                errx(EXIT_FAILURE, "a datagram didn't open");
            }
            seal(&batch->packets[i], (int)batch->packets[i].header.player, tick);
        }
        answered += count > 0 ? sendmmsg(fd, batch->headers, (unsigned)count, 0) : 0;
    }
    return answered;
}

static double cpu_us(void)
{
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec * 1e6 + (double)used.tv_nsec / 1e3;
}

static void serve(int fd, int players, int ticks)
{
    struct batch batch;
    prepare_batch(&batch);

    int64_t began_ns = clock_now_ns();
    double answered = 0;
    double began_us = 0;
    for (int tick = -WARM_UP_TICKS; tick < ticks; tick++) {
        if (tick == 0) {
            answered = 0;
            began_us = cpu_us();
        }
        clock_sleep_until_ns(began_ns + (int64_t)(tick + WARM_UP_TICKS) * NS_PER_S / TICKS_PER_S);
        answered += serve_tick(fd, &batch, tick);
    }

    /* By the datagrams that it handled, so that a driver that falls behind doesn't flatter it. */
    printf("{\"us_per_player_tick\": %.3f, \"answered_share\": %.3f}\n",
           (cpu_us() - began_us) / answered, answered / players / ticks);
}

int main(int argc, char **argv)
{
    int64_t players;
    int64_t seconds;
    if (argc != 3 || !text_to_int(argv[1], 1, 20000, &players) ||
        !text_to_int(argv[2], 1, 600, &seconds)) {
        errx(2, "usage: floor PLAYERS SECONDS");
    }
    key_library_init();

    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int fd = socket(AF_INET, SOCK_DGRAM, 0);
    setsockopt(fd, SOL_SOCKET, SO_RCVBUF, &(int){SOCKET_BUFFER_BYTES}, sizeof(int));
    if (bind(fd, (struct sockaddr *)&address, size) != 0 ||
        getsockname(fd, (struct sockaddr *)&address, &size) != 0) {
        err(EXIT_FAILURE, "can't listen");
    }

    pid_t clients = fork();
    if (clients < 0) {
        err(EXIT_FAILURE, "can't start the clients");
    }
    if (clients == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        run_clients(&address, (int)players);
    }
    serve(fd, (int)players, (int)seconds * TICKS_PER_S);
    return EXIT_SUCCESS;
}
