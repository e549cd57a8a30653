/* What an order does to the world. */
#pragma once

#include "room/sim/order.h"

/* Drops an order that the player's seat can't give at this moment. */
void obey_order(struct step *step, const struct order *order);
