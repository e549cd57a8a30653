/* The thread that ticks one match. Rooms share a few phase slots within the tick, because threads
 * that wake together cost the kernel less than threads that each wake alone. */
#pragma once

#include "proto/transport/udp.h"
#include "room/match/match.h"

struct match_thread;

enum {
    PHASE_SLOTS = 16
};

/* How many matches tick in each slot. Owned by the main loop. A zeroed one is ready. */
struct phases {
    int matches[PHASE_SLOTS];
};

/* NULL if the host has no thread to spare. `number` names it. */
struct match_thread *match_thread_start(struct match *match, const struct udp_socket *socket,
                                        struct phases *phases, int number);

/* After MAIL_STOPPED, which is the thread's last act, or after pausing the match. */
void match_thread_join(struct match_thread *thread);
