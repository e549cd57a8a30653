/* One simulated player: finding its room, playing, and what is measured along the way. */
#include <sodium.h>
#include <string.h>
#include <sys/epoll.h>

#include "base/clock.h"
#include "base/text.h"
#include "room/sim/random.h"
#include "tests/bench/load/crowd.h"

enum {
    /* With a shot every few seconds, this makes about three changes a second. */
    MEAN_STEERING_GAP_MS = 380,
    REFIRE_MS = 600,
    FRAME_MS = 16,
    LEAST_STAY_MS = 500,
    MOST_STAY_MS = 4000,
    RETURN_MS = 200,
};

static struct prediction *prediction_of(const struct puppet *puppet)
{
    return &puppet->link.client->play->prediction;
}

static void set_flag(bool *flag, int *count)
{
    *count += !*flag;
    *flag = true;
}

void puppet_drop(struct puppet *puppet, const char *reason)
{
    struct crowd *crowd = puppet->crowd;
    if (crowd->figures.trouble[0] == '\0') {
        TEXT_FORMAT(crowd->figures.trouble, "%s%d: %s", crowd->plan->prefix, puppet->number,
                    reason);
    }
    if (puppet->joined) {
        set_flag(&puppet->dropped, &crowd->figures.dropped);
    }
    set_flag(&puppet->finished, &crowd->finished);
    puppet_close(puppet);
}

static void measure_enemies(struct puppet *puppet, const struct prediction *prediction)
{
    const struct world *world = prediction->confirmed;
    const struct forecast *forecast = &puppet->forecasts[world->tick % PREDICTED_TICKS];
    int own = -1;
    int seat;
    world_find_seat(world, prediction->player, &own, &seat);

    for (int i = 0; i < world->vehicle_count && forecast->tick == world->tick && own >= 0; i++) {
        const struct vehicle *vehicle = &world->vehicles[i];
        if (vehicle->side != world->vehicles[own].side && vehicle->state == VEHICLE_ALIVE &&
            forecast->state[i] == VEHICLE_ALIVE && vehicle->life == forecast->life[i]) {
            histogram_add(&puppet->crowd->figures.enemy_error,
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
    struct puppet *puppet = CONTAINER_OF(link, struct puppet, link);
    struct figures *figures = &puppet->crowd->figures;
    struct prediction *prediction = prediction_of(puppet);
    figures->orders_taken +=
        (uint16_t)(prediction->receipt.orders_taken - puppet->receipt.orders_taken);
    figures->orders_moved +=
        (uint16_t)(prediction->receipt.orders_moved - puppet->receipt.orders_moved);
    puppet->receipt = prediction->receipt;

    if (puppet->crowd->stage == RUN_PLAYING && puppet->snapshot_ms != 0) {
        figures->longest_gap_ms = MAX(figures->longest_gap_ms, link->now_ms - puppet->snapshot_ms);
        histogram_add(
            &figures->lead_ms,
            match_clock_lead_ms(&prediction->clock, link->client->connection.meter.round_trip_ms));
        if (puppet->forecasts != NULL) {
            measure_enemies(puppet, prediction);
            measure_correction(figures, prediction);
        }
    }
    puppet->snapshot_ms = link->now_ms;
}

bool puppet_open(struct puppet *puppet, struct error *error)
{
    struct crowd *crowd = puppet->crowd;
    const struct plan *plan = crowd->plan;
    struct client_config config = {.addresses = crowd->addresses, .library = &crowd->library};
    uint8_t secret[KEY_SIZE];
    TEXT_FORMAT(config.name, "%s%d", plan->prefix, puppet->number);
    crypto_generichash(secret, sizeof secret, (const uint8_t *)config.name, strlen(config.name),
                       crowd->secret.secret, KEY_SIZE);
    config.key = key_from_secret(secret);
    if (!link_open(&puppet->link, &config, plan->simulates ? &plan->faults : NULL, error)) {
        return false;
    }

    puppet->link.on_snapshot = measure_snapshot;
    puppet->opened_ms = puppet->link.now_ms;
    puppet->leaves_ms = NEVER_MS;
    puppet->asked_for_room = false;
    puppet->asked_for_point = false;
    puppet->asked_for_preset = false;
    puppet->asked_to_go = false;
    puppet->seated = false;
    puppet->snapshot_ms = 0;
    puppet->receipt = (struct receipt){0};
    epoll_ctl(crowd->epoll_fd, EPOLL_CTL_ADD, puppet->link.socket.fd,
              &(struct epoll_event){.events = EPOLLIN, .data.ptr = puppet});
    crowd_wake(puppet, link_advance(&puppet->link));
    return true;
}

void puppet_close(struct puppet *puppet)
{
    if (puppet->link.client != NULL) {
        struct figures *figures = &puppet->crowd->figures;
        figures->rounds_saved += puppet->link.client->rounds_saved;
        figures->rejected_datagrams += puppet->link.client->rejected_datagrams;
        figures->altered_datagrams += puppet->link.altered_datagrams;
        figures->altered_accepted += puppet->link.altered_accepted;
        if (puppet->crowd->stage == RUN_PLAYING) {
            figures_add_traffic(figures, &puppet->link);
        }
        link_close(&puppet->link, FAREWELL_LEAVING);
    }
}

static void take_seat(struct puppet *puppet)
{
    struct crowd *crowd = puppet->crowd;
    puppet->seated = true;
    set_flag(&puppet->joined, &crowd->figures.joined);
    histogram_add(&crowd->figures.join_ms, (double)(crowd->now_ms - puppet->opened_ms));
    for (int i = 1; i < crowd->plan->players && puppet->owner == puppet; i++) {
        crowd_wake(&puppet[i], 0);
    }
}

/* On land they go in crews of two, which makes the most vehicles, in two teams. */
static void fit_room(struct room_settings *settings, const struct plan *plan,
                     const struct ruleset *rules)
{
    bool on_land = plan->theatre == THEATRE_LAND;
    settings->theatre = plan->theatre;
    settings->teams = on_land;
    settings->size = MAX(on_land ? (plan->players + 1) / 2 : plan->players, 2);
    settings->large_ocean = !on_land && settings->size > rules->sea.spawn_points;
    while (on_land && settings->map < rules->map_count - 1 &&
           rules->maps[settings->map].spawn_count < settings->size) {
        settings->map++;
    }
}

/* Returns whether it has its seat. */
static bool join_crew(struct puppet *puppet)
{
    struct client *client = puppet->link.client;
    const struct member_entry *own = client_own_member(client);
    int place = (int)(puppet - puppet->owner);
    const struct point_entry *point = &client->room.points[place / 2];
    if (own == NULL || own->point < 0) {
        if (!puppet->asked_for_point &&
            point->state == (place % 2 == 0 ? POINT_EMPTY : POINT_UNLOCKED)) {
            puppet->asked_for_point =
                client_request(client, MESSAGE_CHOOSE_POINT, &(struct choose_point){place / 2});
        }
        return false;
    }

    if (puppet->asked_for_point && point->state == POINT_LOCKED && !puppet->asked_for_preset) {
        puppet->asked_for_preset =
            client_request(client, MESSAGE_CHOOSE_PRESET, &(struct choose_preset){point->preset});
    }
    return true;
}

static void find_room(struct puppet *puppet)
{
    const struct plan *plan = puppet->crowd->plan;
    struct client *client = puppet->link.client;
    const struct client *owner = puppet->owner->link.client;
    struct create_room request = {.settings = client->welcome.shard.room_defaults};
    TEXT_FORMAT(request.name, "%s-room%d", plan->prefix, (puppet->number - 1) / plan->players + 1);

    if (puppet->owner == puppet) {
        request.settings.mode = plan->mode;
        fit_room(&request.settings, plan, client->rules);
        request.settings.rounds = 0;
        puppet->asked_for_room = client_request(client, MESSAGE_CREATE_ROOM, &request);
    } else if (owner != NULL && owner->place == PLACE_LOBBY && puppet->owner->seated &&
               !puppet->owner->asked_to_go) {
        puppet->asked_for_room = client_join_room(client, request.name, "");
    }
}

static void get_ready(struct puppet *puppet)
{
    struct client *client = puppet->link.client;
    int ready = 1;
    for (int i = 0; i < client->room.members_count; i++) {
        ready += client->room.members[i].ready;
    }

    if (puppet->owner != puppet) {
        puppet->asked_to_go = client_request(client, MESSAGE_SET_READY, &(struct set_ready){true});
    } else if (ready == puppet->crowd->plan->players) {
        puppet->asked_to_go =
            client_request(client, MESSAGE_START_MATCH, &(struct start_match){false});
    }
}

static void give_order(struct puppet *puppet, enum order_kind kind, int32_t value)
{
    puppet->crowd->figures.orders +=
        prediction_order(prediction_of(puppet), kind, value, clock_now_ms());
}

static void steer(struct puppet *puppet, const struct vehicle *vehicle, const struct preset *preset)
{
    if (random_between(&puppet->random, 0, 2) == 0) {
        give_order(puppet, ORDER_SPEED,
                   preset->top_speed * random_between(&puppet->random, 1, 4) / 4);
    } else {
        give_order(puppet, ORDER_HEADING,
                   angle_wrap(vehicle->motion.heading +
                              random_between(&puppet->random, -60 * DEGREE, 60 * DEGREE)));
    }
}

static void shoot(struct puppet *puppet, const struct mount *mount, int32_t tick)
{
    if (mount_is_ready(mount, tick)) {
        give_order(puppet, ORDER_FIRE, 0);
    }
    if (mount_is_ready(mount, tick) || mount->weapon == WEAPON_NONE) {
        give_order(puppet, ORDER_LOAD, random_between(&puppet->random, 0, WEAPONS_PER_MOUNT - 1));
        puppet->fired_ms = puppet->crowd->now_ms;
    }
}

static void fight(struct puppet *puppet)
{
    const struct prediction *prediction = prediction_of(puppet);
    const struct world *world = prediction->confirmed;
    int64_t now_ms = puppet->crowd->now_ms;
    bool steers = now_ms >= puppet->steers_ms;
    if (steers) {
        puppet->steers_ms = now_ms + random_between(&puppet->random, 0, 2 * MEAN_STEERING_GAP_MS);
    }
    crowd_wake(puppet, puppet->steers_ms);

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
        steer(puppet, vehicle, preset);
    } else if (steers) {
        give_order(puppet, ORDER_BEARING,
                   angle_wrap(vehicle->seats[seat].bearing +
                              random_between(&puppet->random, -60 * DEGREE, 60 * DEGREE)));
    }
    if (preset->seats[seat].mount_count > 0 && now_ms - puppet->fired_ms >= REFIRE_MS) {
        shoot(puppet, &vehicle->mounts[preset->seats[seat].mounts[0]], world->tick);
    }
}

/* Does what a screen would: predicts a frame, and remembers the first guess at each tick. */
static void look(struct puppet *puppet)
{
    struct prediction *prediction = prediction_of(puppet);
    prediction_update(prediction, clock_now_ms());
    crowd_wake(puppet, puppet->crowd->now_ms + FRAME_MS);

    const struct world *world = prediction->after;
    struct forecast *forecast = &puppet->forecasts[world->tick % PREDICTED_TICKS];
    for (int i = 0; i < world->vehicle_count && forecast->tick != world->tick; i++) {
        forecast->at[i] = world->vehicles[i].motion.at;
        forecast->life[i] = world->vehicles[i].life;
        forecast->state[i] = world->vehicles[i].state;
    }
    forecast->tick = world->tick;
}

/* The round that the end cuts short is saved too, unless it was still frozen. */
static void wind_up(struct puppet *puppet)
{
    struct client *client = puppet->link.client;
    const struct play *play = client->play;
    if (client->place == PLACE_MATCH) {
        if (puppet->owner == puppet && !puppet->asked_to_end) {
            puppet->asked_to_end = client_request(client, MESSAGE_END_MATCH, NULL);
        }
    } else if (play == NULL || play->rounds_saved >= play->own_rounds) {
        set_flag(&puppet->finished, &puppet->crowd->finished);
    }
}

static void take_part(struct puppet *puppet)
{
    struct crowd *crowd = puppet->crowd;
    struct client *client = puppet->link.client;
    if (client->place == PLACE_HALL && !puppet->asked_for_room) {
        find_room(puppet);
    }
    if (client->place != PLACE_HALL && !puppet->seated) {
        take_seat(puppet);
    }
    if (client->place == PLACE_LOBBY && !puppet->asked_to_go && join_crew(puppet)) {
        get_ready(puppet);
    }
    if (client->place != PLACE_MATCH || !prediction_has_begun(prediction_of(puppet))) {
        return;
    }

    /* The clock starts with the play, and not with the countdown before it. */
    if (prediction_of(puppet)->confirmed->phase != PHASE_FREEZE ||
        crowd->plan->habit == HABIT_CHURN) {
        set_flag(&puppet->settled, &crowd->settled);
    }
    fight(puppet);
    if (puppet->forecasts != NULL) {
        look(puppet);
    }
    if (crowd->plan->habit == HABIT_CHURN && puppet->leaves_ms == NEVER_MS) {
        puppet->leaves_ms =
            crowd->now_ms + random_between(&puppet->random, LEAST_STAY_MS, MOST_STAY_MS);
    }
}

/* Why this player counts as dropped, or NULL. */
static const char *trouble(const struct puppet *puppet)
{
    const struct client *client = puppet->link.client;
    bool churns = puppet->crowd->plan->habit == HABIT_CHURN;
    if (client->stage == CLIENT_CLOSED) {
        return client->farewell_text;
    }
    if (client->logins > 0 && client->stage != CLIENT_ONLINE) {
        return "the link timed out";
    }

    /* A notice may only say that the shard has another version. */
    bool is_harmless = (client->notice.refusal == REFUSAL_NONE && client->place != PLACE_HALL) ||
                       (churns && client->notice.refusal == REFUSAL_OWNER_LEFT);
    return client->notice.count > 0 && !is_harmless ? client->notice.text : NULL;
}

/* One whose room has closed under it goes too, and all come back. */
static void churn(struct puppet *puppet)
{
    struct crowd *crowd = puppet->crowd;
    const struct client *client = puppet->link.client;
    struct error error;
    if (client != NULL &&
        (crowd->now_ms >= puppet->leaves_ms || (puppet->seated && client->place == PLACE_HALL))) {
        puppet_close(puppet);
        puppet->leaves_ms =
            crowd->now_ms + RETURN_MS + (int64_t)(puppet->owner == puppet) * RETURN_MS;
    } else if (client == NULL && crowd->now_ms >= puppet->leaves_ms &&
               !puppet_open(puppet, &error)) {
        puppet_drop(puppet, error.text);
    }
    crowd_wake(puppet, puppet->leaves_ms);
}

void puppet_act(struct puppet *puppet)
{
    struct crowd *crowd = puppet->crowd;
    bool ending = crowd->stage == RUN_ENDING;
    if (puppet->opened_ms == 0) {
        return;
    }
    if (crowd->plan->habit == HABIT_CHURN && !ending && !puppet->finished) {
        churn(puppet);
    }
    if (puppet->link.client == NULL) {
        if (ending) {
            set_flag(&puppet->finished, &crowd->finished);
        }
        return;
    }

    if (puppet->link.simulates) {
        link_advance(&puppet->link);
    }
    if (trouble(puppet) != NULL && !puppet->finished) {
        puppet_drop(puppet, trouble(puppet));
        return;
    }

    if (ending) {
        wind_up(puppet);
    } else if (puppet->link.client->stage == CLIENT_ONLINE && crowd->plan->habit != HABIT_IDLE) {
        take_part(puppet);
    } else if (puppet->link.client->stage == CLIENT_ONLINE && !puppet->seated) {
        take_seat(puppet);
        set_flag(&puppet->settled, &crowd->settled);
    }
    crowd_wake(puppet, link_advance(&puppet->link));
}

void puppet_hear(struct puppet *puppet)
{
    /* A snapshot alone changes no plan, and acting on each would be a tenth of the whole cost. */
    bool is_playing =
        puppet->settled && puppet->crowd->stage != RUN_ENDING && !puppet->link.simulates;
    if (!is_playing ||
        connection_due_ms(&puppet->link.client->connection) <= puppet->crowd->now_ms) {
        puppet_act(puppet);
    }
}
