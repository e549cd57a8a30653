/* What goes wrong: links, addresses and programs, and counters that are about to wrap. */
#include "room/sim/field.h"
#include "shardd/sessions/session.h"
#include "tests/sim/storm/storm.h"

enum {
    PERCENT = 100,
    HEALTHY_LAG_MS = 30
};

static int32_t maybe(struct storm *storm, int most)
{
    return storm_one_in(storm, 2) ? storm_roll(storm, 0, most) : 0;
}

static struct link_faults choose_faults(struct storm *storm)
{
    struct link_faults faults;
    faults.lag = storm_roll(storm, 0, storm_one_in(storm, 5) ? 400 : 100);
    faults.jitter = maybe(storm, faults.lag);
    faults.loss = maybe(storm, 50 * PERCENT);
    faults.dup = maybe(storm, 50 * PERCENT);
    faults.reorder = maybe(storm, 50 * PERCENT);
    faults.tamper = maybe(storm, 20 * PERCENT);
    return faults;
}

/* The long ones outlast both ends' timeouts. */
static void cut_link(struct actor *actor)
{
    struct storm *storm = actor->storm;
    int ways = storm_roll(storm, 0, 2);
    actor->peer->up.faults.loss = ways != 1 ? 100 * PERCENT : 0;
    actor->peer->down.faults.loss = ways != 2 ? 100 * PERCENT : 0;
    actor->next_fault_ms =
        storm->rig->now_ms + storm_roll(storm, 100, storm_one_in(storm, 3) ? 30000 : 3000);
}

static void stop_program(struct actor *actor, bool crashes)
{
    struct peer *peer = actor->peer;
    if (peer->client != NULL && !crashes) {
        client_close(peer->client, FAREWELL_LEAVING, &peer->up.sink);
    }

    client_free(peer->client);
    peer->client = NULL;
    actor->returns_ms = peer->rig->now_ms +
                        storm_roll(actor->storm, 0, storm_one_in(actor->storm, 5) ? 20000 : 2000);
}

void faults_inject(struct actor *actor)
{
    struct storm *storm = actor->storm;
    struct peer *peer = actor->peer;
    actor->next_fault_ms = storm->rig->now_ms + storm_roll(storm, 500, 8000);
    peer->up.faults = choose_faults(storm);
    peer->down.faults = storm_one_in(storm, 2) ? peer->up.faults : choose_faults(storm);

    int roll = storm_roll(storm, 0, 19);
    if (roll < 4) {
        cut_link(actor);
    } else if (roll < 7) {
        peer->address.ip[14]++;
    } else if (roll < 10) {
        stop_program(actor, roll < 9);
    }
}

void faults_clear(struct actor *actor)
{
    struct link_faults healthy = {.lag = storm_roll(actor->storm, 0, HEALTHY_LAG_MS)};
    actor->peer->up.faults = healthy;
    actor->peer->down.faults = healthy;
    actor->returns_ms = 0;
}

/* Datagrams that are on their way no longer open, which is only more loss. */
static void age_direction(struct storm *storm, struct connection *from, struct connection *to)
{
    int bits = storm_one_in(storm, 2) ? 16 : 32;
    int64_t datagrams = (INT64_C(1) << bits) - storm_roll(storm, 20, 200);
    from->next_counter += datagrams;
    to->highest_counter += datagrams;

    int64_t bytes = (1 << CHANNEL_OFFSET_BITS) - storm_roll(storm, 1000, 3000);
    from->channel.acknowledged += bytes;
    to->channel.received += bytes;
}

/* Before the client's first input. */
static void age_orders(struct actor *actor, struct match *match)
{
    struct prediction *prediction = &actor->peer->client->play->prediction;

    /* Their party may have led them on to another match, where that index is someone else's, or
     * nobody's. */
    if (prediction->player >= match->player_capacity) {
        return;
    }
    struct viewer *viewer = match->players[prediction->player].viewer;
    bool is_own = viewer != NULL && viewer->connection->id == actor->peer->client->connection.id;
    if (is_own && viewer->epoch == prediction->epoch && prediction->snapshots == 0) {
        uint16_t sequence = (uint16_t)-storm_roll(actor->storm, 1, 30);
        viewer->receipt.orders_taken = sequence;
        prediction->receipt.orders_taken = sequence;
        prediction->first_sequence = sequence;
    }
}

void faults_age_client(struct actor *actor)
{
    struct client *client = actor->peer->client;
    struct session *session =
        client->stage == CLIENT_ONLINE
            ? sessions_find(&actor->storm->rig->shard->sessions, client->connection.id)
            : NULL;
    if (session == NULL) {
        return;
    }

    if (actor->aged_connection != session->id) {
        actor->aged_connection = session->id;
        actor->aged_match = client->progress.matches_begun;
        if (session->loan.lent_to == NULL && storm_one_in(actor->storm, 2)) {
            age_direction(actor->storm, &client->connection, &session->connection);
            age_direction(actor->storm, &session->connection, &client->connection);
            session->loan.epoch = UINT8_MAX - 1;
        }
    }

    if (actor->aged_match != client->progress.matches_begun) {
        actor->aged_match = client->progress.matches_begun;
        if (session->loan.lent_to != NULL && client->location == AT_MATCH &&
            storm_one_in(actor->storm, 2)) {
            age_orders(actor, session->loan.lent_to);
        }
    }
}

static void shift_timers(const struct field_table *table, void *record, int32_t ticks)
{
    for (const struct field *field = table->fields; field < table->fields + table->count; field++) {
        if (field->meaning == FIELD_TICK && field_get(field, record) != 0) {
            field_set(field, record, field_get(field, record) + ticks);
        }
    }
}

/* Moves its start to just before the ticks' low 16 bits wrap. */
void faults_age_match(struct storm *storm, struct match *match)
{
    struct timeline *timeline = &match->timeline;
    struct world *world = match_world(match);
    int32_t ticks = storm_roll(storm, 1, 1000) * 65536;
    ticks -= storm_roll(storm, 30, 300);
    ticks -= ticks % (timeline->rewind_ticks + 1);

    world->tick += ticks;
    shift_timers(&world_fields, world, ticks);
    for (int i = 0; i < world->vehicle_count; i++) {
        shift_timers(&vehicle_fields, &world->vehicles[i], ticks);
    }

    timeline->tick += ticks;
    timeline->closed_tick += ticks;
    timeline->first_stale_tick += ticks;
    match->round.play_start_tick += ticks;
}

/* A match is safe from the commit after its start, and until its last round is over. */
static bool is_safe(const struct storm *storm, const struct room *room)
{
    return room->recovery.standing != NULL && room_live_match(room) != NULL && !room->closed &&
           !room->match->over && room->recovery.is_stored &&
           room->recovery.stored_version == room->view.version && store_is_idle(storm->rig->store);
}

int faults_crash_shard(struct storm *storm)
{
    struct rig *rig = storm->rig;
    struct match_standing *safe[RIG_MAX_MATCHES];
    int count = 0;
    const struct room *room;
    TAILQ_FOREACH (room, &rig->shard->rooms.all, links.all) {
        if (is_safe(storm, room)) {
            safe[count] = standing_copy(room->recovery.standing);
            test_defer(free, safe[count++]);
        }
    }

    rig_crash(rig);
    audit_follow_crash();
    for (int i = 0; i < count; i++) {
        room = replays_find_room(&rig->shard->replays, safe[i]->match_id);
        assert_non_null(room);
        assert_int_equal(match_world(room->match)->round, safe[i]->round);
    }
    return count;
}
