#include "shardd/order/order.h"

#include "shardd/records/conduct/reports.h"

void order_init(struct order_state *order, struct store *store, struct talk *talk)
{
    *order = (struct order_state){.votes = {talk},
                                  .idle = {talk},
                                  .reports = {store, talk, reports_last_id(store_database(store))},
                                  .retention = {talk->context, store}};
}

int64_t order_advance(struct order_state *order)
{
    int64_t votes_ms = votes_advance(&order->votes);
    int64_t idle_ms = idle_advance(&order->idle);
    int64_t retention_ms = retention_timer_advance(&order->retention);
    return MIN(votes_ms, MIN(idle_ms, retention_ms));
}
