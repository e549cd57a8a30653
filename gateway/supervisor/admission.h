/* Who is connected, through which worker, and whether there is room for another. */
#pragma once

#include "gateway/worker/gateway.h"
#include "service/throttle.h"

enum turn_away {
    TURN_AWAY_NONE,
    TURN_AWAY_LOGINS,
    TURN_AWAY_TOO_OFTEN,
    TURN_AWAY_FULL,
    TURN_AWAY_OVERLOADED,
    TURN_AWAY_PROXY_HEADER,
    TURN_AWAY_COUNT
};

struct admitted {
    uint64_t number;
    uint8_t origin[IP_SIZE];
    int worker;
    bool has_logged_in;
};

struct admission {
    const struct gateway_options *options;
    struct throttle *throttle; /* NULL if addresses have no limits */
    struct admitted *connections;
    int count;
    int logged_in_count;
    int counts_by_worker[MAX_WORKERS];

    uint64_t accepted; /* in all, which also numbers them */
    int64_t turned_away[TURN_AWAY_COUNT];
};

void admission_init(struct admission *admission, const struct gateway_options *options);
void admission_destroy(struct admission *admission);

/* For a new connection. It counts against the address's rate unless it is turned away. */
enum turn_away admission_check(struct admission *admission, const struct address *from,
                               int64_t now_ms);

/* After that check. Returns the connection's number. */
uint64_t admission_add(struct admission *admission, const struct address *from, int worker);

/* Returns whether there is room for it as a player. A worker can name only its own connections. */
bool admission_log_in(struct admission *admission, int worker, uint64_t number);
void admission_remove(struct admission *admission, int worker, uint64_t number);
void admission_remove_worker(struct admission *admission, int worker);
