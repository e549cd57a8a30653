#include "tests/bench/load/measure.h"

#include "base/clock.h"

enum {
    FRAME_MS = 16
};

static void measure_enemies(struct load_client *load_client, const struct prediction *prediction)
{
    const struct world *world = prediction->confirmed;
    const struct forecast *forecast = &load_client->forecasts[world->tick % PREDICTED_TICKS];
    int own = -1;
    int seat;
    world_find_seat(world, prediction->player, &own, &seat);

    for (int i = 0; i < world->vehicle_count && forecast->tick == world->tick && own >= 0; i++) {
        const struct vehicle *vehicle = &world->vehicles[i];
        if (vehicle->side != world->vehicles[own].side && vehicle->state == VEHICLE_ALIVE &&
            forecast->state[i] == VEHICLE_ALIVE && vehicle->life == forecast->life[i]) {
            histogram_add(&load_client->crowd->figures.enemy_error,
                          100.0 * point_distance(vehicle->motion.at, forecast->at[i]) / UNIT);
        }
    }
}

static void measure_correction(struct figures *figures, struct prediction *prediction)
{
    const struct vehicle *own = prediction_own_vehicle(prediction, NULL);
    int32_t tick = prediction->after->tick;
    if (own == NULL || tick <= prediction->confirmed->tick - 1) {
        return;
    }

    struct vehicle shown = *own;
    prediction_revise(prediction);

    /* A snapshot for the very tick that is on the screen is its own revision. */
    const struct world *revised =
        prediction->after->tick == tick ? prediction->after : prediction->before;
    own = &revised->vehicles[own - prediction->after->vehicles];
    if (shown.state == VEHICLE_ALIVE && own->state == VEHICLE_ALIVE && own->life == shown.life) {
        figures->snapshots++;
        figures->corrected += point_distance(shown.motion.at, own->motion.at) > UNIT;
    }
}

void measure_snapshot(struct link *link)
{
    struct load_client *load_client = CONTAINER_OF(link, struct load_client, link);
    struct figures *figures = &load_client->crowd->figures;
    struct prediction *prediction = load_client_prediction(load_client);

    /* A match that begins again after a restart counts its orders afresh. */
    if (load_client->matches_begun != link->client->progress.matches_begun &&
        load_client->crowd->plan->redials) {
        load_client->matches_begun = link->client->progress.matches_begun;
        load_client->receipt = prediction->receipt;
    }

    figures->orders_taken +=
        (uint16_t)(prediction->receipt.orders_taken - load_client->receipt.orders_taken);
    figures->orders_moved +=
        (uint16_t)(prediction->receipt.orders_moved - load_client->receipt.orders_moved);
    load_client->receipt = prediction->receipt;

    if (load_client->crowd->stage == RUN_PLAYING && load_client->snapshot_ms != 0) {
        figures->longest_gap_ms =
            MAX(figures->longest_gap_ms, link->now_ms - load_client->snapshot_ms);
        histogram_add(
            &figures->lead_ms,
            match_clock_lead_ms(&prediction->clock, link->client->connection.meter.round_trip_ms));
        if (load_client->forecasts != NULL) {
            measure_enemies(load_client, prediction);
            measure_correction(figures, prediction);
        }
    }
    load_client->snapshot_ms = link->now_ms;
}

void measure_frame(struct load_client *load_client)
{
    struct prediction *prediction = load_client_prediction(load_client);
    prediction_update(prediction, clock_now_ms());
    crowd_wake(load_client, load_client->crowd->now_ms + FRAME_MS);

    const struct world *world = prediction->after;
    struct forecast *forecast = &load_client->forecasts[world->tick % PREDICTED_TICKS];
    for (int i = 0; i < world->vehicle_count && forecast->tick != world->tick; i++) {
        forecast->at[i] = world->vehicles[i].motion.at;
        forecast->life[i] = world->vehicles[i].life;
        forecast->state[i] = world->vehicles[i].state;
    }
    forecast->tick = world->tick;
}
