/* One direction of a bad link: it delays, loses, repeats, reorders and alters datagrams. */
#pragma once

#include "proto/transport/datagram.h"

struct link_faults {
    int32_t lag;    /* ms */
    int32_t jitter; /* ms either way */
    int32_t loss;   /* the rest are hundredths of a percent */
    int32_t dup;
    int32_t reorder;
    int32_t tamper;
};

struct link_simulator {
    struct sink sink; /* datagrams go in here */
    struct link_faults faults;
    const int64_t *now_ms; /* its owner's clock */
    unsigned short random[3];
    struct delayed_datagram *waiting; /* soonest first; beyond a limit, more are lost */
    int waiting_count;
    struct delayed_datagram *taken;
    bool taken_was_altered;
};

/* Reads "lag=100,jitter=20,loss=10,dup=5,reorder=5,tamper=1". */
bool link_faults_parse(struct link_faults *faults, const char *text, struct error *error);

void link_simulator_init(struct link_simulator *link, const struct link_faults *faults,
                         const int64_t *now_ms, uint64_t seed);
void link_simulator_destroy(struct link_simulator *link);

int64_t link_simulator_due_ms(const struct link_simulator *link);

/* Takes the next datagram whose time has come. Its bytes last until the next call. */
bool link_simulator_take(struct link_simulator *link, struct datagram *datagram);
