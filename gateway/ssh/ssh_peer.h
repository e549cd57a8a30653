/* One SSH connection, from its key exchange to its exit status. */
#pragma once

#include <libssh/server.h>

#include "gateway/hosting/hosting.h"

/* Where a connection is from, and which port it was made to. */
struct arrival {
    struct address from;
    uint16_t port;
};

/* What all of a worker's connections share. */
struct ssh_service {
    struct hosting *hosting;
    ssh_bind bind; /* holds the host keys */
    int login_seconds;
    int silence_seconds;

    /* Asks whether there is room for one who has logged in. Answer with ssh_peer_admit(). */
    void (*ask_for_room)(void *owner);

    /* The peer has been freed. */
    void (*note_gone)(void *owner);
};

struct ssh_peer;

/* Takes the descriptor. `owner` is what the service's functions are given. */
struct ssh_peer *ssh_peer_start(const struct ssh_service *service, int fd,
                                const struct arrival *arrival, void *owner);
void ssh_peer_admit(struct ssh_peer *peer, bool has_room);

/* Has it go soon. A player's terminal is first put back as it was, and their seat is held. */
void ssh_peer_interrupt(struct ssh_peer *peer);
