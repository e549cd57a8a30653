/* Advances a world by one tick. The result depends on the arguments alone, so the same call serves
 * the server, prediction, bots and tests. */
#pragma once

#include "room/sim/order.h"
#include "room/sim/step_state.h"

void step_run(struct step *step, const struct order *orders, int order_count);
