#include "room/match/viewer.h"

#include "base/memory.h"
#include "room/match/fairness.h"
#include "room/sync/input.h"
#include "room/sync/view.h"

enum {
    CLOCK_REPORT_TICKS = 6,
    MESSAGES_PER_TICK = 4,
    SPARED_NEWS_TICKS = 2,
    SPARED_QUIET_TICKS = 2 * QUIET_TICKS,

    /* A client speaks five times a second. One that has stopped is cut off or swamped, and sending
     * at the full rate would keep it so. This slower one still keeps its picture moving. */
    STALLED_AFTER_MS = 800,
    STALLED_SNAPSHOT_TICKS = TICKS_PER_S / 3,

    /* How late an order may be on a perfect link, and what each percent of loss adds. */
    BASE_LATENESS_MS = 66,
    LOSSY_LATENESS_MS = 66,
    LATENESS_PER_LOSS_PERCENT_MS = 8,
};

struct viewer *viewer_new(struct match *match, player_index player, struct connection *connection,
                          uint8_t epoch)
{
    struct viewer *viewer = memory_new(1, sizeof *viewer);
    viewer->connection = connection;
    viewer->player = player;
    viewer->epoch = epoch;
    viewer->clock_tick = -CLOCK_REPORT_TICKS;
    snapshot_stream_init(&viewer->stream);
    viewer->stream.viewer = player;
    viewer->stream.thins_far = match->sight != NULL && player != NOBODY;

    if (player == NOBODY) {
        TAILQ_INSERT_TAIL(&match->viewers, viewer, link);
    } else {
        TAILQ_INSERT_HEAD(&match->viewers, viewer, link);
        match->players[player].viewer = viewer;
    }
    return viewer;
}

void viewer_free(struct match *match, struct viewer *viewer)
{
    if (viewer->player != NOBODY) {
        match->players[viewer->player].viewer = NULL;
    }
    TAILQ_REMOVE(&match->viewers, viewer, link);
    snapshot_stream_destroy(&viewer->stream);
    free(viewer);
}

struct viewer *viewer_find(const struct match *match, uint32_t connection_id)
{
    struct viewer *viewer;
    TAILQ_FOREACH (viewer, &match->viewers, link) {
        if (viewer->connection->id == connection_id) {
            return viewer;
        }
    }
    return NULL;
}

void viewer_tell(struct viewer *viewer, enum message_type type, const void *body)
{
    struct encoded_message encoded;
    if (message_encode(&encoded, type, body)) {
        connection_write(viewer->connection, encoded.bytes, encoded.size);
    }
}

void viewer_tell_all(struct match *match, enum message_type type, const void *body)
{
    struct encoded_message encoded;
    if (!message_encode(&encoded, type, body)) {
        return;
    }

    struct viewer *viewer;
    TAILQ_FOREACH (viewer, &match->viewers, link) {
        connection_write(viewer->connection, encoded.bytes, encoded.size);
    }
}

/* No further back than this link can explain, so that a cheat can't dodge a shot by backdating an
 * order. */
static int32_t earliest_tick(const struct match *match, const struct viewer *viewer)
{
    const struct link_meter *meter = &viewer->connection->meter;
    int loss = link_meter_loss_percent(meter);
    int lateness_ms = BASE_LATENESS_MS + meter->round_trip_ms + 2 * meter->jitter_ms;
    if (loss > 0) {
        lateness_ms += LOSSY_LATENESS_MS + loss * LATENESS_PER_LOSS_PERCENT_MS;
    }
    return match->timeline.tick + 1 - ms_to_ticks(lateness_ms);
}

/* Orders beyond the player's share of the calendar stay unacknowledged, and so come again. */
static void take_orders(struct match *match, struct viewer *viewer, const struct input *input)
{
    struct timeline *timeline = &match->timeline;
    int known = (int16_t)(viewer->receipt.orders_taken - input->first_sequence);

    for (int i = known;
         i >= 0 && i < input->order_count && timeline_has_room(timeline, viewer->player); i++) {
        struct order order = input->orders[i];
        int32_t earliest = MAX(earliest_tick(match, viewer), viewer->last_order_tick);
        order.player = viewer->player;
        order.tick = CLAMP(order.tick, earliest, timeline->tick + MAX_EARLY_TICKS);

        viewer->last_order_tick = timeline_add(timeline, order);
        viewer->receipt.orders_taken++;
        match->players[viewer->player].orders_given++;
        fairness_note_order(&match->players[viewer->player].tally, timeline->tick);
        if (viewer->last_order_tick != input->orders[i].tick) {
            viewer->receipt.orders_moved++;
            viewer->was_corrected = true;
            match->setup.meters->orders_moved++;
        } else {
            match->setup.meters->orders_on_tick++;
        }
    }
}

void viewer_receive(struct match *match, struct viewer *viewer, struct datagram *datagram)
{
    struct payload payload;
    struct input input;
    int32_t tick = match->timeline.tick;
    if (!connection_open(viewer->connection, datagram, &payload)) {
        match->setup.meters->unopened_datagrams++;
        return;
    }
    if (!input_read(&input, &payload, tick) || input.epoch != viewer->epoch ||
        !match_is_playing(match)) {
        return;
    }

    viewer->listening = true;
    if (input.acknowledges) {
        snapshot_acknowledge(&viewer->stream, input.snapshot);
    }

    /* Until a snapshot is acknowledged, the client may have no report at all. */
    if (tick - viewer->clock_tick >= CLOCK_REPORT_TICKS || !input.acknowledges) {
        int64_t arrived_ms = tick_to_ms(tick + 1) + datagram->arrived_ms - match->due_ms;
        viewer->receipt.has_clock = true;
        viewer->receipt.clock_offset_ms = (uint16_t)(arrived_ms - input.stamp_ms);
        viewer->clock_tick = tick;
    }
    if (viewer->player != NOBODY) {
        take_orders(match, viewer, &input);
    }
}

/* What the main loop has no room for stays in the channel, which pushes back on the client. */
static void forward_messages(struct match *match, struct viewer *viewer)
{
    struct connection *connection = viewer->connection;
    struct mail header = {
        .kind = MAIL_RECEIVED, .connection_id = connection->id, .epoch = viewer->epoch};
    const uint8_t *bytes;
    size_t size;

    for (int i = 0; i < MESSAGES_PER_TICK && connection_peek(connection, &bytes, &size) &&
                    queue_has_room(match->setup.outbox);
         i++) {
        match_report(match, header, bytes, size);
        channel_drop(&connection->channel);
    }

    if (!viewer->reported_silent && connection_is_over(connection, match->now_ms)) {
        viewer->reported_silent = true;
        header.kind = MAIL_SILENT;
        match_report(match, header, NULL, 0);
    }
}

/* Those whose changes are worth a snapshot at once. A hidden one never is, or the timing of
 * datagrams would give it away. Someone alone in a vehicle has already predicted its change. */
static vehicle_set watched_vehicles(const struct match *match, const struct tally *tally)
{
    const struct world *world = timeline_now(&match->timeline);
    if (!tally->took_part || match->surprises == 0) {
        return UINT32_MAX;
    }

    const struct vehicle *own = &world->vehicles[tally->vehicle];
    vehicle_set watched = UINT32_MAX;
    for (int i = 0; i < world->vehicle_count && match->sight != NULL; i++) {
        bool in_view = sight_includes(match->sight->vehicles[i], own->side) &&
                       point_within(own->motion.at, world->vehicles[i].motion.at, FAR_DISTANCE);
        if (!in_view) {
            watched &= ~vehicle_bit(i);
        }
    }
    return arena_preset(&match->timeline.arena, own)->seat_count == 1
               ? watched & ~vehicle_bit(tally->vehicle)
               : watched;
}

static bool has_stalled(const struct match *match, const struct viewer *viewer)
{
    return match->now_ms - viewer->connection->heard_ms > STALLED_AFTER_MS;
}

/* One who predicts, on a link that loses nothing, needs no repeats and no steady stream. */
static bool is_spared(const struct viewer *viewer)
{
    return viewer->player != NOBODY && link_meter_loss_percent(&viewer->connection->meter) == 0;
}

static bool needs_snapshot(const struct match *match, const struct viewer *viewer)
{
    int32_t gap_ticks = match->timeline.tick - viewer->snapshot_tick;
    if (has_stalled(match, viewer)) {
        return gap_ticks >= STALLED_SNAPSHOT_TICKS;
    }
    if (viewer->was_corrected ||
        channel_send_due_ms(&viewer->connection->channel) <= match->now_ms) {
        return true;
    }
    if (is_spared(viewer)) {
        /* With limited sight, an enemy may come into view without any news. */
        int32_t quiet_ticks = match->sight == NULL ? SPARED_QUIET_TICKS : QUIET_TICKS;
        return gap_ticks >= (viewer->has_news ? SPARED_NEWS_TICKS : quiet_ticks);
    }
    return viewer->has_news || gap_ticks >= QUIET_TICKS;
}

/* Where sight is not limited a spectator may talk to the players, so they learn no more than one.
 */
static void build_view(struct match *match, const struct viewer *viewer)
{
    const struct world *world = timeline_now(&match->timeline);
    if (viewer->player != NOBODY) {
        view_build(match->view, world, match->sight, viewer->player);
    } else if (match->sight == NULL) {
        view_build_public(match->view, world);
    } else {
        world_copy(match->view, world);
    }
}

void viewer_send(struct match *match, struct viewer *viewer, struct sink *sink)
{
    struct connection *connection = viewer->connection;
    forward_messages(match, viewer);
    if (!viewer->listening || !match_is_playing(match)) {
        connection_flush(connection, match->now_ms, sink);
        return;
    }

    /* A spectator sees the recent past, so nothing is urgent. */
    if (viewer->player != NOBODY &&
        (match->surprises & watched_vehicles(match, &match->players[viewer->player].tally)) != 0) {
        viewer->has_news = true;
    }

    if (needs_snapshot(match, viewer)) {
        uint8_t bytes[MAX_PAYLOAD];
        build_view(match, viewer);
        size_t size = snapshot_write(&viewer->stream, connection->next_counter, match->view,
                                     &viewer->receipt, match->scratch, bytes);
        connection_send(connection, match->now_ms, bytes, size, sink);
        viewer->snapshot_tick = match->timeline.tick;
        match->snapshot_tick = match->timeline.tick;
        viewer->receipt.has_clock = false;
        viewer->was_corrected = false;
        viewer->has_news = false;
    }
    connection_flush_urgent(connection, match->now_ms, sink);
}

bool viewer_is_quiet(const struct viewer *viewer)
{
    const struct channel *channel = &viewer->connection->channel;
    return viewer->listening && viewer->player != NOBODY && channel->outgoing.size == 0 &&
           channel->incoming.size == 0;
}
