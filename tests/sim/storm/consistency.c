/* Whether a client has the shard's state: its location, its room, the scores and the world. */
#include "base/memory.h"
#include "room/sim/field.h"
#include "room/sync/view.h"
#include "shardd/sessions/session.h"
#include "tests/sim/storm/storm.h"

/* The gap between quiet snapshots, and their way down a healthy link. */
enum {
    FRESH_TICKS = 7
};

static void forget(struct history *history)
{
    for (int i = 0; i < REMEMBERED_TICKS; i++) {
        free(history->worlds[i]);
        history->worlds[i] = NULL;
    }
}

void consistency_record(struct storm *storm, const struct rig_match *slot)
{
    const struct world *world = match_world(slot->match);
    struct history *history = &storm->histories[slot - storm->rig->matches];
    if (slot->ticks == 0) {
        forget(history);
    }

    struct world **kept = &history->worlds[world->tick % REMEMBERED_TICKS];
    *kept = *kept != NULL ? *kept : memory_new(1, world_size(MAX_VEHICLES));
    world_copy(*kept, world);
}

void consistency_forget(struct storm *storm)
{
    for (int match = 0; match < RIG_MAX_MATCHES; match++) {
        forget(&storm->histories[match]);
    }
}

static const struct world *world_as_sent(const struct storm *storm, const struct room *room,
                                         int32_t tick)
{
    const struct rig_match *slot = room->runner;
    const struct world *world =
        storm->histories[slot - storm->rig->matches].worlds[tick % REMEMBERED_TICKS];
    return world != NULL && world->tick == tick ? world : NULL;
}

static bool records_match(const struct field_table *table, const void *a, const void *b)
{
    for (int i = 0; i < table->count; i++) {
        if (field_get(&table->fields[i], a) != field_get(&table->fields[i], b)) {
            return false;
        }
    }
    return true;
}

/* A client keeps shots in the order in which it learnt of them. */
static bool has_shot(const struct world *world, const struct shot *shot)
{
    for (int i = 0; i < world->shot_count; i++) {
        if (records_match(&shot_fields, &world_shots(world)[i], shot)) {
            return true;
        }
    }
    return false;
}

static const char *compare_views(const struct world *seen, const struct world *due,
                                 player_index player, bool thins_far)
{
    int own = 0;
    int seat;
    world_find_seat(due, player, &own, &seat);
    if (!records_match(&world_fields, seen, due)) {
        return "the round differs";
    }

    for (int i = 0; i < due->vehicle_count; i++) {
        bool may_lag = thins_far && !point_within(due->vehicles[i].motion.at,
                                                  due->vehicles[own].motion.at, FAR_DISTANCE);
        if (!may_lag && !records_match(&vehicle_fields, &seen->vehicles[i], &due->vehicles[i])) {
            return "a vehicle differs";
        }
    }

    bool same = seen->shot_count == due->shot_count;
    for (int i = 0; i < due->shot_count && same; i++) {
        same = has_shot(seen, &world_shots(due)[i]);
    }
    return same ? NULL : "the shots differ";
}

static const char *compare_world(const struct actor *actor, const struct room *room)
{
    const struct prediction *prediction = &actor->peer->client->play->prediction;
    struct match *match = room->match;
    const struct world *world = world_as_sent(actor->storm, room, prediction->confirmed->tick);
    if (!prediction_has_begun(prediction) || world == NULL ||
        match->timeline.tick - world->tick > FRESH_TICKS) {
        return "its snapshot is old";
    }

    struct sight sight;
    struct arena arena = match->timeline.arena;
    arena_follow(&arena, world);
    if (match->sight != NULL) {
        sight_survey(&sight, &arena, world);
    }

    struct world *due = memory_new(1, world_size(world->vehicle_count));
    view_build(due, world, match->sight != NULL ? &sight : NULL, prediction->player);
    const char *mismatch =
        compare_views(prediction->confirmed, due, prediction->player, match->sight != NULL);
    free(due);
    return mismatch;
}

static const char *compare_match(const struct actor *actor, const struct room *room)
{
    const struct play *play = actor->peer->client->play;
    const struct match *match = room->match;
    const struct viewer *viewer = match->players[play->prediction.player].viewer;
    if (viewer == NULL || viewer->epoch != play->prediction.epoch) {
        return "it is in another match";
    }

    for (int i = 0; i < match->player_capacity; i++) {
        const struct match_player *player = &match->players[i];
        const struct roster_entry *entry = &play->players[i].entry;
        if (player->used && (entry->presence != (int)player->presence ||
                             memcmp(&entry->score, &player->score, sizeof entry->score) != 0)) {
            return "the scoreboard differs";
        }
    }

    /* While it is paused, no orders are taken and no snapshots are sent. */
    if (room->lobby.is_paused) {
        return NULL;
    }

    bool all_taken = viewer->receipt.orders_taken ==
                     (uint16_t)(play->prediction.first_sequence + play->prediction.pending_count);
    return all_taken ? compare_world(actor, room) : "the shard lacks some of its orders";
}

static const char *compare_room(const struct room_view *seen, const struct room *room)
{
    const struct lobby *lobby = &room->lobby;
    bool same = seen->id == room->id && seen->owner == lobby->owner &&
                seen->members_count == lobby->member_count && seen->paused == lobby->is_paused &&
                seen->settings.preset == lobby->settings.preset &&
                seen->settings.mode == lobby->settings.mode &&
                seen->settings.theatre == lobby->settings.theatre;

    for (int i = 0; i < lobby->member_count && same; i++) {
        const struct member *member = &lobby->members[i];
        same = seen->members[i].id == member->id && seen->members[i].point == member->point &&
               seen->members[i].seat == member->seat;
    }
    return same ? NULL : "its room differs";
}

const char *consistency_find_mismatch(struct actor *actor)
{
    const struct client *client = actor->peer->client;
    const struct player *player = peer_player(actor->peer);
    if (client->stage != CLIENT_ONLINE || player == NULL || player->session == NULL ||
        player->session->id != client->connection.id) {
        return "it is not online";
    }

    const struct room *room = player->room;
    if (room == NULL) {
        return client->location == AT_SHARD_SCREEN ? NULL : "it is in a room that it has left";
    }

    if (player->location == LOCATION_WATCHING) {
        return client->location == AT_WATCHING ? NULL : "it is not watching";
    }

    bool running = room_live_match(room) != NULL;
    if (client->location != (running ? AT_MATCH : AT_LOBBY) || client->progress.awaits_match) {
        return "it is on the wrong screen";
    }

    const char *mismatch = compare_room(&client->room, room);
    return mismatch == NULL && running ? compare_match(actor, room) : mismatch;
}

/* Only what no client can foresee excuses a difference: a death, a new round, or a bot's orders. On
 * land, hulls also push each other. */
static bool is_predictable(const struct actor *actor, const struct world *world,
                           const struct vehicle *own)
{
    return own->state == VEHICLE_ALIVE && actor->predicted.state == VEHICLE_ALIVE &&
           own->life == actor->predicted.life &&
           own->preset == test_catalog()->rules.classic_preset && world->phase != PHASE_OVER;
}

static void compare_motion(const struct actor *actor, const struct motion *actual,
                           const struct world *world)
{
    const struct motion *predicted = &actor->predicted.motion;
    if (point_distance(actual->at, predicted->at) != 0 || actual->heading != predicted->heading) {
        fail_msg("%s foresaw %d,%d heading %d for tick %d of round %d, and it was %d,%d heading %d",
                 actor->peer->config.name, predicted->at.x, predicted->at.y, predicted->heading,
                 world->tick, world->round, actual->at.x, actual->at.y, actual->heading);
    }
}

void consistency_check_prediction(struct actor *actor)
{
    struct client *client = actor->peer->client;
    if (client->location != AT_MATCH || client->room.paused ||
        consistency_find_mismatch(actor) != NULL) {
        actor->predicted_tick = 0;
        return;
    }

    struct prediction *prediction = &client->play->prediction;
    prediction_update(prediction, actor->storm->rig->now_ms);
    const struct vehicle *predicted = prediction_own_vehicle(prediction, NULL);
    const struct world *world =
        world_as_sent(actor->storm, peer_player(actor->peer)->room, actor->predicted_tick);

    if (actor->predicted_tick == 0 && predicted != NULL) {
        actor->predicted_tick = prediction->after->tick;
        actor->predicted = *predicted;
    } else if (actor->predicted_tick != 0 && world != NULL) {
        int index;
        int seat;
        if (world_find_seat(world, prediction->player, &index, &seat) &&
            is_predictable(actor, world, &world->vehicles[index])) {
            compare_motion(actor, &world->vehicles[index].motion, world);
        }
        actor->predicted_tick = 0;
    }
}
