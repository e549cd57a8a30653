/* What lets a community keep order, as a whole. Owned by the main loop. */
#pragma once

#include "shardd/order/idle.h"
#include "shardd/order/report_desk.h"
#include "shardd/order/retention_timer.h"
#include "shardd/order/votes.h"

struct order_state {
    struct votes votes;
    struct idle_watch idle;
    struct report_desk reports;
    struct retention_timer retention;
};

/* Before the store starts, since it reads the database. */
void order_init(struct order_state *order, struct store *store, struct talk *talk);

/* Returns when it next needs to. */
int64_t order_advance(struct order_state *order);
