#include "client/match/prediction.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

enum {
    QUIET_INPUT_MS = 200,
    FIRST_INPUT_MS = 50,
    LOSSY_REPEAT_MS = 30,
    MAX_PREDICTED_TICKS = 3 * TICKS_PER_S,
    /* About as far back as a shard rewinds. */
    TRUSTED_LATE_TICKS = 8,
};

void prediction_init(struct prediction *prediction, const struct arena *arena, player_index player,
                     uint8_t epoch)
{
    int vehicles = arena->options.vehicle_count;
    memory_clear_sparsely(prediction, sizeof *prediction);
    memory_copy_sparsely(&prediction->arena, arena, sizeof *arena);
    prediction->player = player;
    prediction->epoch = epoch;
    prediction->has_unsent = true;
    snapshot_stream_init(&prediction->stream);
    prediction->events.events =
        memory_new(2 * (size_t)event_limit_per_step(vehicles), sizeof(struct event));

    struct world **worlds[] = {&prediction->confirmed, &prediction->incoming, &prediction->before,
                               &prediction->after};
    for (int i = 0; i < COUNT_OF(worlds); i++) {
        *worlds[i] = memory_new(1, world_size(vehicles));
        world_init(*worlds[i], &arena->options);
    }
}

void prediction_destroy(struct prediction *prediction)
{
    snapshot_stream_destroy(&prediction->stream);
    free(prediction->events.events);
    free(prediction->confirmed);
    free(prediction->incoming);
    free(prediction->before);
    free(prediction->after);

    if (prediction->interpolation != NULL) {
        interpolation_destroy(prediction->interpolation);
        free(prediction->interpolation);
    }
}

void prediction_fall_back(struct prediction *prediction)
{
    prediction->interpolation = memory_new(1, sizeof *prediction->interpolation);
    interpolation_init(prediction->interpolation, prediction->arena.options.vehicle_count);
}

/* How many of the pending orders the shard has. */
static int count_taken(const struct prediction *prediction)
{
    int taken = (int16_t)(prediction->receipt.orders_taken - prediction->first_sequence);
    return CLAMP(taken, 0, prediction->pending_count);
}

static void forget_included_orders(struct prediction *prediction)
{
    int included = 0;
    while (included < count_taken(prediction) &&
           prediction->pending[included].tick <= prediction->confirmed->tick) {
        included++;
    }

    prediction->pending_count -= included;
    prediction->first_sequence = (uint16_t)(prediction->first_sequence + included);
    memmove(prediction->pending, prediction->pending + included,
            (size_t)prediction->pending_count * sizeof(struct order));
}

bool prediction_take_snapshot(struct prediction *prediction, const struct payload *payload,
                              int64_t now_ms)
{
    struct receipt receipt;
    struct world *fresh = prediction->incoming;
    if (!snapshot_read(&prediction->stream, payload, prediction->arena.rules, fresh, &receipt)) {
        return false;
    }

    if (prediction->interpolation != NULL &&
        (prediction->snapshots == 0 || fresh->tick > prediction->confirmed->tick)) {
        interpolation_add(prediction->interpolation, fresh, now_ms);
    }

    prediction->incoming = prediction->confirmed;
    prediction->confirmed = fresh;
    prediction->receipt = receipt;
    prediction->snapshots++;
    prediction->snapshot_ms = now_ms;
    prediction->stale = true;
    if (receipt.has_clock) {
        match_clock_report(&prediction->clock, receipt.clock_offset_ms, fresh->tick, now_ms);
    }
    forget_included_orders(prediction);
    return true;
}

bool prediction_order(struct prediction *prediction, enum order_kind kind, int32_t value,
                      int64_t now_ms)
{
    if (!prediction_has_begun(prediction) || prediction->only_watches ||
        prediction->pending_count == MAX_PENDING_ORDERS) {
        return false;
    }

    double clock = fmin(match_clock_read(&prediction->clock, now_ms), INT32_MAX - 1);
    int32_t tick = (int32_t)fmax(clock, prediction->confirmed->tick) + 1;
    if (prediction->pending_count > 0) {
        tick = MAX(tick, prediction->pending[prediction->pending_count - 1].tick);
    }

    prediction->pending[prediction->pending_count++] =
        (struct order){tick, (int16_t)value, (uint8_t)kind, prediction->player};
    prediction->has_unsent = true;
    prediction->stale = true;
    return true;
}

static struct vehicle *own_vehicle_in(const struct prediction *prediction, struct world *world,
                                      int *seat)
{
    int vehicle;
    int found_seat;
    if (!world_find_seat(world, prediction->player, &vehicle, &found_seat)) {
        return NULL;
    }
    if (seat != NULL) {
        *seat = found_seat;
    }
    return &world->vehicles[vehicle];
}

const struct vehicle *prediction_own_vehicle(const struct prediction *prediction, int *seat)
{
    return own_vehicle_in(prediction, prediction->after, seat);
}

/* The snapshot lacks an order that is still on its way, and the shard will rewind for it. Until
 * then our own account of the vehicle is the better one. Returns whether that was used. */
static bool keep_own_past(struct prediction *prediction)
{
    struct world *world = prediction->after;
    struct vehicle *own = own_vehicle_in(prediction, world, NULL);
    int32_t late_ticks =
        prediction->pending_count > 0 ? world->tick - prediction->pending[0].tick : -1;
    int slot = world->tick % MOTION_HISTORY;
    if (own == NULL || own->state != VEHICLE_ALIVE || late_ticks < 0 ||
        late_ticks > TRUSTED_LATE_TICKS || prediction->history[slot].tick != world->tick ||
        prediction->history[slot].life != own->life) {
        return false;
    }

    own->motion = prediction->history[slot].motion;
    return true;
}

/* Orders from `first_tick` up to the new tick act in this step. */
static void step_once(struct prediction *prediction, int32_t first_tick, bool steering_is_included)
{
    struct world *world = prediction->after;
    struct order orders[MAX_PENDING_ORDERS];
    int count = 0;
    for (int i = 0; i < prediction->pending_count && prediction->pending[i].tick <= world->tick + 1;
         i++) {
        const struct order *order = &prediction->pending[i];
        bool included =
            steering_is_included && order->tick <= world->tick && order_is_for_helm(order->kind);
        if (order->tick >= first_tick && !included) {
            orders[count++] = *order;
        }
    }

    bool is_news = world->tick >= prediction->events_tick &&
                   prediction->events.count <= event_limit_per_step(world->vehicle_count);
    struct step step = {.world = world,
                        .arena = &prediction->arena,
                        .events = is_news ? &prediction->events : NULL,
                        .predicting = true};
    world_copy(prediction->before, world);
    step_run(&step, orders, count);
    prediction->events_tick = MAX(prediction->events_tick, world->tick);

    const struct vehicle *own = own_vehicle_in(prediction, world, NULL);
    if (own != NULL) {
        int slot = world->tick % MOTION_HISTORY;
        prediction->history[slot].tick = world->tick;
        prediction->history[slot].life = own->life;
        prediction->history[slot].motion = own->motion;
    }
}

static void advance_to(struct prediction *prediction, int32_t tick)
{
    if (prediction->stale || prediction->after->tick > tick) {
        prediction->stale = false;
        world_copy(prediction->after, prediction->confirmed);
        step_once(prediction, 0, keep_own_past(prediction));
    }

    tick = MIN(tick, prediction->confirmed->tick + MAX_PREDICTED_TICKS);
    while (prediction->after->tick < tick) {
        step_once(prediction, prediction->after->tick + 1, false);
    }
}

/* Each key press builds on the order before it, so the player's own goals can't lag as the rest of
 * the picture does. */
static void show_latest_goals(struct prediction *prediction)
{
    int seat = 0;
    struct vehicle *own = own_vehicle_in(prediction, prediction->after, &seat);
    const struct vehicle *latest = own_vehicle_in(prediction, prediction->confirmed, NULL);
    if (own == NULL || latest == NULL) {
        return;
    }

    own->motion.speed_goal = latest->motion.speed_goal;
    own->motion.heading_goal = latest->motion.heading_goal;
    own->seats[seat].bearing_goal = latest->seats[seat].bearing_goal;

    for (const struct order *order = prediction->pending;
         order < prediction->pending + prediction->pending_count; order++) {
        if (order->kind == ORDER_SPEED) {
            own->motion.speed_goal = order->value;
        } else if (order->kind == ORDER_HEADING) {
            own->motion.heading_goal = order->value;
        } else if (order->kind == ORDER_BEARING) {
            own->seats[seat].bearing_goal = order->value;
        }
    }
}

static void sample(struct prediction *prediction, int32_t tick)
{
    interpolation_sample(prediction->interpolation, tick - 1, prediction->before);
    interpolation_sample(prediction->interpolation, tick, prediction->after);
    arena_follow(&prediction->arena, prediction->after);
    if (!prediction->only_watches) {
        show_latest_goals(prediction);
    }
}

void prediction_revise(struct prediction *prediction)
{
    if (prediction->interpolation != NULL) {
        sample(prediction, prediction->after->tick);
    } else {
        advance_to(prediction, prediction->after->tick);
    }
}

void prediction_take_frame(struct prediction *prediction, const struct world *frame)
{
    if (prediction->interpolation->count == 0 || frame->tick > prediction->confirmed->tick) {
        interpolation_add(prediction->interpolation, frame, 0);
        world_copy(prediction->confirmed, frame);
    }
}

void prediction_show_recorded(struct prediction *prediction, double tick)
{
    prediction->is_recorded = true;
    prediction->snapshots = 1;
    prediction->fraction = tick - floor(tick);
    sample(prediction, (int32_t)tick + 1);
}

static void interpolate(struct prediction *prediction, int64_t now_ms)
{
    double shown = interpolation_read_clock(prediction->interpolation, now_ms);
    double behind = match_clock_read(&prediction->clock, now_ms) - shown;
    prediction->fraction = shown - floor(shown);
    prediction->ticks_behind = (int32_t)fmax(0, fmin(behind, TICKS_PER_S));

    sample(prediction, (int32_t)shown + 1);
}

void prediction_update(struct prediction *prediction, int64_t now_ms)
{
    if (!prediction_has_begun(prediction) || prediction->is_recorded) {
        return;
    }
    if (prediction->interpolation != NULL) {
        interpolate(prediction, now_ms);
        return;
    }

    int64_t held_ms = MAX(now_ms - prediction->snapshot_ms - HOLD_AFTER_MS, 0);
    double clock =
        match_clock_read(&prediction->clock, now_ms) - (double)held_ms * TICKS_PER_S / 1000;
    int32_t first = prediction->confirmed->tick;
    clock = fmax(first, fmin(clock, first + MAX_PREDICTED_TICKS - 1));

    advance_to(prediction, (int32_t)clock + 1);
    prediction->fraction = clock - floor(clock);
}

/* On a clean link a repeat would nearly always be wasted, so it waits for the next input. */
bool prediction_repeats(const struct prediction *prediction, const struct link_meter *meter)
{
    return count_taken(prediction) < prediction->pending_count &&
           link_meter_loss_percent(meter) > 0;
}

int64_t prediction_input_due_ms(const struct prediction *prediction, const struct link_meter *meter)
{
    if (prediction->has_unsent) {
        return 0;
    }
    if (!prediction_has_begun(prediction)) {
        return prediction->sent_ms + FIRST_INPUT_MS;
    }

    return prediction->sent_ms +
           (prediction_repeats(prediction, meter) ? LOSSY_REPEAT_MS : QUIET_INPUT_MS);
}

size_t prediction_write_input(struct prediction *prediction, int64_t now_ms,
                              uint8_t bytes[MAX_PAYLOAD])
{
    int taken = count_taken(prediction);
    struct input input;
    input.epoch = prediction->epoch;
    input.stamp_ms = (uint16_t)now_ms;
    input.acknowledges = prediction->stream.kept_counter >= 0 && prediction_has_begun(prediction);
    input.snapshot = (uint16_t)prediction->stream.kept_counter;
    input.first_sequence = (uint16_t)(prediction->first_sequence + taken);
    input.order_count = MIN(prediction->pending_count - taken, MAX_INPUT_ORDERS);
    memcpy(input.orders, prediction->pending + taken,
           (size_t)input.order_count * sizeof(struct order));

    prediction->has_unsent = false;
    prediction->sent_ms = now_ms;
    return input_write(&input, bytes);
}
