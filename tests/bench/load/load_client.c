/* One simulated player: finding its room, playing, and what is measured along the way. */
#include <sodium.h>
#include <string.h>
#include <sys/epoll.h>

#include "base/clock.h"
#include "base/text.h"
#include "room/settings/offer.h"
#include "room/settings/room_preset.h"
#include "room/sim/arena/random.h"
#include "room/sim/station.h"
#include "tests/bench/load/crowd.h"

enum {
    /* With a shot every few seconds, this makes about three changes a second. */
    MEAN_STEERING_GAP_MS = 380,
    REFIRE_MS = 600,
    FRAME_MS = 16,
    LEAST_STAY_MS = 500,
    MOST_STAY_MS = 4000,
    RETURN_MS = 200,
    AWAIT_MATCH_MS = 100,
    LEAST_RETRY_MS = 5000,
    MOST_RETRY_MS = 15000,
    LEAST_CHAT_GAP_MS = 2000,
    MOST_CHAT_GAP_MS = 30000,
};

static struct prediction *prediction_of(const struct load_client *load_client)
{
    return &load_client->link.client->play->prediction;
}

static void set_flag(bool *flag, int *count)
{
    *count += !*flag;
    *flag = true;
}

void load_client_drop(struct load_client *load_client, const char *reason)
{
    struct crowd *crowd = load_client->crowd;
    if (crowd->figures.trouble[0] == '\0') {
        TEXT_FORMAT(crowd->figures.trouble, "%s%d: %s", crowd->plan->prefix, load_client->number,
                    reason);
    }
    if (load_client->joined) {
        set_flag(&load_client->dropped, &crowd->figures.dropped);
    }
    set_flag(&load_client->finished, &crowd->finished);
    load_client_close(load_client);
}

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

static void measure_snapshot(struct link *link)
{
    struct load_client *load_client = CONTAINER_OF(link, struct load_client, link);
    struct figures *figures = &load_client->crowd->figures;
    struct prediction *prediction = prediction_of(load_client);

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

bool load_client_open(struct load_client *load_client, struct error *error)
{
    struct crowd *crowd = load_client->crowd;
    const struct plan *plan = crowd->plan;
    struct client_config config = {
        .addresses = crowd->addresses, .library = &crowd->library, .is_impatient = !plan->redials};
    uint8_t secret[KEY_SIZE];
    TEXT_FORMAT(config.name, "%s%d", plan->prefix, load_client->number);
    crypto_generichash(secret, sizeof secret, (const uint8_t *)config.name, strlen(config.name),
                       crowd->secret.secret, KEY_SIZE);
    config.key = key_from_secret(secret);
    if (!link_open(&load_client->link, &config, plan->simulates ? &plan->faults : NULL, error)) {
        return false;
    }

    load_client->link.on_snapshot = measure_snapshot;
    load_client->opened_ms = load_client->link.now_ms;
    load_client->leaves_ms = NEVER_MS;
    load_client->notices_seen = 0;
    load_client->asked_for_room = false;
    load_client->asked_for_point = false;
    load_client->asked_for_preset = false;
    load_client->asked_to_go = false;
    load_client->seated = false;
    load_client->traced = (struct trace_marks){0};
    load_client->matches_begun = 0;
    load_client->snapshot_ms = 0;
    load_client->receipt = (struct receipt){0};
    epoll_ctl(crowd->epoll_fd, EPOLL_CTL_ADD, load_client->link.socket.fd,
              &(struct epoll_event){.events = EPOLLIN, .data.ptr = load_client});
    crowd_wake(load_client, link_advance(&load_client->link));
    return true;
}

void load_client_close(struct load_client *load_client)
{
    if (load_client->link.client != NULL) {
        struct figures *figures = &load_client->crowd->figures;
        figures->rounds_saved += load_client->link.client->progress.rounds_saved;
        figures->rejected_datagrams += load_client->link.client->dial.rejected_datagrams;
        figures->altered_datagrams += load_client->link.altered_datagrams;
        figures->altered_accepted += load_client->link.altered_accepted;
        if (load_client->crowd->stage == RUN_PLAYING) {
            figures_add_traffic(figures, &load_client->link);
        }
        link_close(&load_client->link, FAREWELL_LEAVING);
    }
}

static void take_seat(struct load_client *load_client)
{
    struct crowd *crowd = load_client->crowd;
    load_client->seated = true;
    set_flag(&load_client->joined, &crowd->figures.joined);
    histogram_add(&crowd->figures.join_ms, (double)(crowd->now_ms - load_client->opened_ms));
    for (int i = 1; i < crowd->plan->players && load_client->owner == load_client; i++) {
        crowd_wake(&load_client[i], 0);
    }
}

/* On land they go in crews of two, which makes the most vehicles, in two teams. */
static void fit_room(struct room_settings *settings, const struct plan *plan,
                     const struct ruleset *rules)
{
    bool on_land = plan->theatre == THEATRE_LAND;
    bool has_zones = mode_get(plan->mode)->has_zones;
    if (has_zones) {
        *settings = room_preset_settings(PRESET_CONQUEST, rules, settings);
    }

    settings->mode = plan->mode;
    settings->theatre = plan->theatre;
    settings->teams = on_land || has_zones;
    settings->size = MAX(on_land ? (plan->players + 1) / 2 : plan->players, 2);
    settings->large_ocean = !on_land && settings->size > rules->sea.spawn_points;
    for (int map = 0; on_land && map < offer_map_count(rules, settings) &&
                      rules->maps[settings->map].spawn_count < settings->size;
         map++) {
        settings->map = map;
    }
}

/* Returns whether it has its seat. */
static bool join_crew(struct load_client *load_client)
{
    struct client *client = load_client->link.client;
    const struct member_entry *own = client_own_member(client);
    int place = (int)(load_client - load_client->owner);
    const struct point_entry *point = &client->room.points[place / 2];
    if (own == NULL || own->point < 0) {
        if (!load_client->asked_for_point &&
            point->state == (place % 2 == 0 ? POINT_EMPTY : POINT_UNLOCKED)) {
            load_client->asked_for_point =
                client_request(client, MESSAGE_CHOOSE_POINT, &(struct choose_point){place / 2});
        }
        return false;
    }

    if (load_client->asked_for_point && point->state == POINT_LOCKED &&
        !load_client->asked_for_preset) {
        load_client->asked_for_preset =
            client_request(client, MESSAGE_CHOOSE_PRESET, &(struct choose_preset){point->preset});
    }
    return true;
}

static void find_room(struct load_client *load_client)
{
    const struct plan *plan = load_client->crowd->plan;
    struct client *client = load_client->link.client;
    const struct client *owner = load_client->owner->link.client;
    struct create_room request = {.settings = client->welcome.shard.room_defaults};
    TEXT_FORMAT(request.name, "%s-room%d", plan->prefix,
                (load_client->number - 1) / plan->players + 1);

    if (plan->playlist != PLAYLIST_NONE) {
        client_play(client, plan->playlist, load_client->crowd->now_ms);
        load_client->asked_for_room = true;
    } else if (load_client->owner == load_client) {
        fit_room(&request.settings, plan, client->rules);
        request.settings.rounds = 0;
        load_client->asked_for_room = client_request(client, MESSAGE_CREATE_ROOM, &request);
    } else if (owner != NULL && owner->location == AT_LOBBY && load_client->owner->seated &&
               !load_client->owner->asked_to_go) {
        load_client->asked_for_room = client_join_room(client, request.name, "");
    }
}

static void get_ready(struct load_client *load_client)
{
    struct client *client = load_client->link.client;
    int ready = 1;
    for (int i = 0; i < client->room.members_count; i++) {
        ready += client->room.members[i].ready;
    }

    if (load_client->owner != load_client) {
        load_client->asked_to_go =
            client_request(client, MESSAGE_SET_READY, &(struct set_ready){true});
    } else if (ready == load_client->crowd->plan->players) {
        load_client->asked_to_go =
            client_request(client, MESSAGE_START_MATCH, &(struct start_match){false});
    }
}

static void give_order(struct load_client *load_client, enum order_kind kind, int32_t value)
{
    load_client->crowd->figures.orders +=
        prediction_order(prediction_of(load_client), kind, value, clock_now_ms());
}

static void steer(struct load_client *load_client, const struct vehicle *vehicle,
                  const struct preset *preset)
{
    if (random_between(&load_client->random, 0, 2) == 0) {
        give_order(load_client, ORDER_SPEED,
                   preset->top_speed * random_between(&load_client->random, 1, 4) / 4);
    } else {
        give_order(load_client, ORDER_HEADING,
                   angle_wrap(vehicle->motion.heading +
                              random_between(&load_client->random, -60 * DEGREE, 60 * DEGREE)));
    }
}

static void shoot(struct load_client *load_client, const struct mount *mount, int32_t tick)
{
    if (mount_is_ready(mount, tick)) {
        give_order(load_client, ORDER_FIRE, 0);
    }
    if (mount_is_ready(mount, tick) || mount->weapon == WEAPON_NONE) {
        give_order(load_client, ORDER_LOAD,
                   random_between(&load_client->random, 0, WEAPONS_PER_MOUNT - 1));
        load_client->fired_ms = load_client->crowd->now_ms;
    }
}

static void fight(struct load_client *load_client)
{
    const struct prediction *prediction = prediction_of(load_client);
    const struct world *world = prediction->confirmed;
    int64_t now_ms = load_client->crowd->now_ms;
    bool steers = now_ms >= load_client->steers_ms;
    if (steers) {
        load_client->steers_ms =
            now_ms + random_between(&load_client->random, 0, 2 * MEAN_STEERING_GAP_MS);
    }
    crowd_wake(load_client, load_client->steers_ms);

    int index;
    int seat;
    if (world->phase == PHASE_FREEZE ||
        !world_find_seat(world, prediction->player, &index, &seat) ||
        world->vehicles[index].state != VEHICLE_ALIVE) {
        return;
    }

    const struct vehicle *vehicle = &world->vehicles[index];
    const struct preset *preset = arena_preset(&prediction->arena, vehicle);
    if (steers && preset->seats[seat].drives) {
        steer(load_client, vehicle, preset);
    } else if (steers) {
        give_order(load_client, ORDER_BEARING,
                   angle_wrap(vehicle->seats[seat].bearing +
                              random_between(&load_client->random, -60 * DEGREE, 60 * DEGREE)));
    }

    const struct seat_design *station = &preset->seats[station_worked_from(preset, vehicle, seat)];
    if (station->mount_count > 0 && now_ms - load_client->fired_ms >= REFIRE_MS) {
        shoot(load_client, &vehicle->mounts[station->mounts[0]], world->tick);
    }
}

/* Does what a screen would: predicts a frame, and remembers the first guess at each tick. */
static void look(struct load_client *load_client)
{
    struct prediction *prediction = prediction_of(load_client);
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

/* The round that the end cuts short is saved too, unless it was still frozen. */
static void wind_up(struct load_client *load_client)
{
    struct client *client = load_client->link.client;
    const struct play *play = client->play;

    /* Nobody can end a playlist's match, so they just go. */
    bool just_goes = load_client->crowd->plan->playlist != PLAYLIST_NONE;
    if (client->location == AT_MATCH && !just_goes) {
        if (load_client->owner == load_client && !load_client->asked_to_end) {
            load_client->asked_to_end = client_request(client, MESSAGE_END_MATCH, NULL);
        }
    } else if (just_goes || play == NULL || play->rounds_saved >= play->own_rounds) {
        set_flag(&load_client->finished, &load_client->crowd->finished);
    }
}

/* A playlist rolls on by itself. The wait is no gap in its snapshots, and receipts start afresh. */
static void await_match(struct load_client *load_client)
{
    load_client->snapshot_ms = 0;
    load_client->receipt = (struct receipt){0};
    crowd_wake(load_client, load_client->crowd->now_ms + AWAIT_MATCH_MS);
}

static void chat(struct load_client *load_client)
{
    int64_t now_ms = load_client->crowd->now_ms;
    if (now_ms >= load_client->chats_ms) {
        client_say(load_client->link.client, CHAT_ROOM, "Good hunting");
        load_client->chats_ms =
            now_ms + random_between(&load_client->random, LEAST_CHAT_GAP_MS, MOST_CHAT_GAP_MS);
    }
}

static void take_part(struct load_client *load_client)
{
    struct crowd *crowd = load_client->crowd;
    struct client *client = load_client->link.client;
    if (client->location == AT_SHARD_SCREEN && !load_client->asked_for_room) {
        find_room(load_client);
    }
    if (client->location != AT_SHARD_SCREEN && !load_client->seated) {
        take_seat(load_client);
    }

    bool is_playing = client->location == AT_MATCH && !client->progress.awaits_match &&
                      !client->room.paused && prediction_has_begun(prediction_of(load_client));
    if (crowd->plan->playlist != PLAYLIST_NONE && !is_playing) {
        await_match(load_client);
    } else if (client->location == AT_LOBBY && !load_client->asked_to_go &&
               join_crew(load_client)) {
        get_ready(load_client);
    }
    if (!is_playing) {
        return;
    }

    set_flag(&load_client->has_played, &crowd->figures.played);

    /* The clock starts with the play, and not with the countdown before it. */
    if (prediction_of(load_client)->confirmed->phase != PHASE_FREEZE ||
        crowd->plan->habit == HABIT_CHURN) {
        set_flag(&load_client->settled, &crowd->settled);
    }
    if (crowd->plan->chats) {
        chat(load_client);
    }
    fight(load_client);
    if (load_client->forecasts != NULL) {
        look(load_client);
    }
    if (crowd->plan->habit == HABIT_CHURN && load_client->leaves_ms == NEVER_MS) {
        load_client->leaves_ms =
            crowd->now_ms + random_between(&load_client->random, LEAST_STAY_MS, MOST_STAY_MS);
    }
}

/* Why this player counts as dropped, or NULL. */
static const char *trouble(const struct load_client *load_client)
{
    const struct client *client = load_client->link.client;
    bool churns = load_client->crowd->plan->habit == HABIT_CHURN;
    if (client->stage == CLIENT_CLOSED) {
        return client->farewell_text;
    }
    if (client->logins > 0 && client->stage != CLIENT_ONLINE &&
        !load_client->crowd->plan->redials) {
        return "the link timed out";
    }

    /* A notice may only say that the shard has another version. */
    bool is_harmless =
        (client->notice.refusal == REFUSAL_NONE && client->location != AT_SHARD_SCREEN) ||
        (churns && client->notice.refusal == REFUSAL_OWNER_LEFT) ||
        client->notice.count == load_client->notices_seen;
    return client->notice.count > 0 && !is_harmless ? client->notice.text : NULL;
}

/* One whose room has closed under it goes too, and all come back. */
static void churn(struct load_client *load_client)
{
    struct crowd *crowd = load_client->crowd;
    const struct client *client = load_client->link.client;
    struct error error;
    if (client != NULL && (crowd->now_ms >= load_client->leaves_ms ||
                           (load_client->seated && client->location == AT_SHARD_SCREEN))) {
        load_client_close(load_client);
        load_client->leaves_ms =
            crowd->now_ms + RETURN_MS + (int64_t)(load_client->owner == load_client) * RETURN_MS;
    } else if (client == NULL && crowd->now_ms >= load_client->leaves_ms &&
               !load_client_open(load_client, &error)) {
        load_client_drop(load_client, error.text);
    }
    crowd_wake(load_client, load_client->leaves_ms);
}

static void retry_later(struct load_client *load_client)
{
    load_client->retries_ms = load_client->crowd->now_ms +
                              random_between(&load_client->random, LEAST_RETRY_MS, MOST_RETRY_MS);
}

static void note_refusal(struct load_client *load_client)
{
    struct figures *figures = &load_client->crowd->figures;
    const struct client *client = load_client->link.client;
    bool is_refused = client->farewell == REFUSAL_BUSY_FOR_LOGINS;
    if (client->stage == CLIENT_CLOSED && client->logins == 0 &&
        (is_refused || client->farewell == REFUSAL_TOO_MANY_HANDSHAKES)) {
        ++*(is_refused ? &figures->refused_logins : &figures->unanswered_logins);
        load_client_close(load_client);
        retry_later(load_client);
    } else if (client->notice.count != load_client->notices_seen &&
               client->notice.refusal == REFUSAL_BUSY_FOR_MATCHES) {
        load_client->notices_seen = client->notice.count;
        figures->refused_matches++;
        retry_later(load_client);
    }
}

/* Asks again for whatever an overloaded shard has refused. */
static void persist(struct load_client *load_client)
{
    struct crowd *crowd = load_client->crowd;
    if (load_client->link.client != NULL) {
        note_refusal(load_client);
    }
    if (load_client->retries_ms == 0 || crowd->stage == RUN_ENDING) {
        return;
    }
    if (crowd->now_ms < load_client->retries_ms) {
        crowd_wake(load_client, load_client->retries_ms);
        return;
    }

    struct error error;
    const struct client *client = load_client->link.client;
    load_client->retries_ms = 0;
    if (client == NULL) {
        if (!load_client_open(load_client, &error)) {
            load_client_drop(load_client, error.text);
        }
    } else if (client->location == AT_SHARD_SCREEN) {
        load_client->asked_for_room = false;
    } else if (load_client->owner == load_client) {
        load_client->asked_to_go = false;
    }
}

void load_client_act(struct load_client *load_client)
{
    struct crowd *crowd = load_client->crowd;
    bool ending = crowd->stage == RUN_ENDING;
    if (load_client->opened_ms == 0) {
        return;
    }
    if (crowd->plan->habit == HABIT_CHURN && !ending && !load_client->finished) {
        churn(load_client);
    }
    if (crowd->plan->habit == HABIT_PERSIST && !load_client->finished) {
        persist(load_client);
    }
    if (load_client->link.client == NULL) {
        if (ending) {
            set_flag(&load_client->finished, &crowd->finished);
        }
        return;
    }

    if (load_client->link.simulates) {
        link_advance(&load_client->link);
    }
    trace_client(crowd->plan->trace, &load_client->traced, load_client->link.client);
    if (trouble(load_client) != NULL && !load_client->finished) {
        load_client_drop(load_client, trouble(load_client));
        return;
    }

    if (ending) {
        wind_up(load_client);
    } else if (load_client->link.client->stage == CLIENT_ONLINE &&
               crowd->plan->habit != HABIT_IDLE) {
        take_part(load_client);
    } else if (load_client->link.client->stage == CLIENT_ONLINE && !load_client->seated) {
        take_seat(load_client);
        set_flag(&load_client->settled, &crowd->settled);
    }
    crowd_wake(load_client, link_advance(&load_client->link));
}

void load_client_hear(struct load_client *load_client)
{
    /* A snapshot alone changes no plan, and acting on each would be a tenth of the whole cost. */
    bool is_playing = load_client->settled && load_client->crowd->stage != RUN_ENDING &&
                      !load_client->link.simulates && !load_client->traced.awaits_play;
    if (!is_playing ||
        connection_due_ms(&load_client->link.client->connection) <= load_client->crowd->now_ms) {
        load_client_act(load_client);
    }
}
