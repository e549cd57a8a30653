#include "client/bot/order_slots.h"

enum {
    /* What a shard takes from a player at once, however little it rewinds. */
    MOST_UNCONFIRMED_ORDERS = 16
};

static const enum control controls[ORDER_PLAYER_KINDS] = {
    [ORDER_SPEED] = CONTROL_SPEED,       [ORDER_THROTTLE] = CONTROL_SPEED,
    [ORDER_HEADING] = CONTROL_STEERING,  [ORDER_RUDDER] = CONTROL_STEERING,
    [ORDER_BEARING] = CONTROL_TURRET,    [ORDER_TRAVERSE] = CONTROL_TURRET,
    [ORDER_SWIVEL] = CONTROL_TURRET,     [ORDER_MARK] = CONTROL_MARK,
    [ORDER_WAYPOINT] = CONTROL_WAYPOINT, [ORDER_SELECT] = CONTROL_SELECT,
    [ORDER_LOAD] = CONTROL_LOAD,         [ORDER_FIRE] = CONTROL_TRIGGER,
    [ORDER_CALL] = CONTROL_TRIGGER,
};

void order_slots_put(struct order_slots *orders, enum order_kind kind, int32_t value)
{
    orders->slots[controls[kind]] = (struct order_slot){true, kind, value};

    /* It was meant for the mount that was to be selected before. */
    if (kind == ORDER_SELECT) {
        orders->slots[CONTROL_LOAD].is_filled = false;
    }
}

bool order_slots_wait_from(const struct order_slots *orders, enum control first)
{
    for (int i = first; i < CONTROL_COUNT; i++) {
        if (orders->slots[i].is_filled) {
            return true;
        }
    }
    return false;
}

static bool is_in_play(const struct world *world)
{
    return world->phase == PHASE_PLAY || world->phase == PHASE_AFTERMATH;
}

/* The predicted world leaves the countdown on a tick whose own orders are still ignored. */
bool order_slots_can_act(const struct prediction *prediction)
{
    int seat = 0;
    const struct vehicle *own = prediction_own_vehicle(prediction, &seat);
    const struct world *world = prediction->after;
    return own != NULL && own->state == VEHICLE_ALIVE &&
           world->tick >= own->seats[seat].ready_tick && is_in_play(world) &&
           is_in_play(prediction->confirmed);
}

void order_slots_flush(struct order_slots *orders, struct prediction *prediction, int64_t now_ms)
{
    const struct vehicle *own = prediction_own_vehicle(prediction, NULL);
    if (own == NULL || own->state != VEHICLE_ALIVE) {
        *orders = (struct order_slots){0};
        return;
    }

    /* Steering more than once in a tick changes nothing. */
    bool is_due = order_slots_wait_from(orders, CONTROL_SELECT) ||
                  (order_slots_wait_from(orders, CONTROL_SPEED) &&
                   orders->given_tick != prediction->after->tick);
    if (!is_due || !order_slots_can_act(prediction) ||
        prediction->pending_count >= MOST_UNCONFIRMED_ORDERS) {
        return;
    }

    for (const struct order_slot *slot = orders->slots; slot < orders->slots + CONTROL_COUNT;
         slot++) {
        if (slot->is_filled) {
            prediction_order(prediction, slot->kind, slot->value, now_ms);
        }
    }
    *orders = (struct order_slots){.given_tick = prediction->after->tick};
    prediction_update(prediction, now_ms);
}
