#include "client/match/helm.h"

#include <stdlib.h>

#include "client/match/aim.h"
#include "room/sim/station.h"

enum {
    TURN_STEP = 15 * DEGREE / 2,
    TURRET_STEP = 3 * DEGREE,
    SWIVEL_STEP = 15 * DEGREE,
    HARD_TURN = 45 * DEGREE,
    MAX_TURN_AHEAD = 135 * DEGREE,
    SPEED_STEPS = 4,

    /* Fingers don't tap this fast, and keyboards don't repeat more slowly. */
    REPEAT_GAP_MS = 95,
    USUAL_REPEAT_MS = 33,
    /* A shorter delay than this isn't worth turning back for. */
    NOTICEABLE_DELAY_MS = 30,
    RENEW_EVERY_MS = 200,
    AIM_EVERY_MS = 100,
};

/* A key press, with the vehicle that it is for. */
struct command {
    struct helm *helm;
    struct prediction *prediction;
    const struct vehicle *vehicle;
    int seat;
    int station; /* the seat whose turret and mounts the player works */
    int64_t now_ms;
    int gap_ms; /* since the same key's last tap */
};

/* What Left and Right turn from this seat: the hull, or a turret. */
struct dial {
    int32_t angle;
    int32_t goal;
    int turning;
    int32_t rate;
    int32_t step;
    enum order_kind come_to;
    enum order_kind keep_turning;
};

static void order(const struct command *command, enum order_kind kind, int32_t value)
{
    prediction_order(command->prediction, kind, value, command->now_ms);
}

static bool begin_command(struct command *command, struct helm *helm, struct prediction *prediction,
                          int64_t now_ms)
{
    prediction_update(prediction, now_ms);
    *command = (struct command){
        .helm = helm, .prediction = prediction, .now_ms = now_ms, .gap_ms = INT32_MAX};
    command->vehicle = prediction_own_vehicle(prediction, &command->seat);
    if (command->vehicle == NULL) {
        return false;
    }

    command->station = station_worked_from(arena_preset(&prediction->arena, command->vehicle),
                                           command->vehicle, command->seat);
    return command->vehicle->state == VEHICLE_ALIVE && prediction->after->phase != PHASE_FREEZE;
}

static const struct seat_design *seat_of(const struct command *command)
{
    return &arena_preset(&command->prediction->arena, command->vehicle)->seats[command->seat];
}

static const struct seat_design *station_of(const struct command *command)
{
    return &arena_preset(&command->prediction->arena, command->vehicle)->seats[command->station];
}

/* A driver's turret goes by its angle from the hull, and so turns with it. */
static struct dial turret_dial(const struct command *command)
{
    const struct seat *seat = &command->vehicle->seats[command->station];
    int32_t heading = command->vehicle->motion.heading;
    int32_t goal = seat->bearing_goal + (seat->follows_hull ? heading : 0);
    struct dial dial = {seat->bearing, goal,          seat->traverse, station_of(command)->traverse,
                        TURRET_STEP,   ORDER_BEARING, ORDER_TRAVERSE};
    if (command->station != command->seat) {
        dial.angle -= heading;
        dial.goal -= heading;
        dial.step = SWIVEL_STEP;
        dial.come_to = ORDER_SWIVEL;
    }
    return dial;
}

static struct dial dial_of(const struct command *command)
{
    const struct motion *motion = &command->vehicle->motion;
    if (seat_of(command)->drives || seat_of(command)->traverse == 0) {
        return (struct dial){
            motion->heading, motion->heading_goal, motion->rudder, motion->turn_rate,
            TURN_STEP,       ORDER_HEADING,        ORDER_RUDDER};
    }
    return turret_dial(command);
}

/* The one that is selected, or -1 in a seat that has none. */
static int mount_of(const struct command *command)
{
    int selected = command->vehicle->seats[command->station].selected;
    return selected < station_of(command)->mount_count ? station_of(command)->mounts[selected] : -1;
}

/* A mount that loads itself fires whenever it is ready, for as long as its key is held. */
static bool can_fire_again(const struct command *command)
{
    int mount = mount_of(command);
    return mount >= 0 &&
           arena_preset(&command->prediction->arena, command->vehicle)->mounts[mount].reloads &&
           mount_is_ready(&command->vehicle->mounts[mount], command->prediction->after->tick);
}

static void fire(const struct command *command)
{
    const struct prediction *prediction = command->prediction;
    int mount = mount_of(command);
    order(command, ORDER_FIRE,
          mount >= 0
              ? aim_deflection(&prediction->arena, prediction->after, command->vehicle, mount)
              : 0);
}

static void mark_next(const struct command *command)
{
    const struct prediction *prediction = command->prediction;
    int enemy = aim_next_mark(&prediction->arena, prediction->after, command->vehicle,
                              command->vehicle->motion.at);
    if (enemy >= 0) {
        order(command, ORDER_MARK, enemy);
    }
}

static bool is_repeat(const struct command *command)
{
    return command->gap_ms < REPEAT_GAP_MS;
}

/* Enough to keep the hull answering until the next repeat comes. */
static int32_t ticks_to_next_repeat(const struct command *command)
{
    return ms_to_ticks(MAX(command->gap_ms, USUAL_REPEAT_MS) + USUAL_REPEAT_MS / 4) +
           command->prediction->ticks_behind;
}

static void tap_dial(const struct command *command, struct dial dial, int way, int32_t step)
{
    int32_t ahead = dial.turning == 0 ? way * angle_between(dial.angle, dial.goal) : 0;
    int32_t wanted = MIN(MAX(ahead, 0) + step, MAX_TURN_AHEAD);
    if (is_repeat(command)) {
        wanted = MAX(ahead, dial.rate * ticks_to_next_repeat(command));
    }
    order(command, dial.come_to, angle_wrap(dial.angle + way * wanted));
}

static void tap_turn(const struct command *command, int way, bool hard)
{
    struct helm *helm = command->helm;
    struct dial dial = dial_of(command);
    tap_dial(command, dial, way, hard ? HARD_TURN : dial.step);

    /* The player lets go on seeing a heading that the hull has since left behind. */
    helm->settles = helm->repeats >= 3 && helm->sight_delay_ms >= NOTICEABLE_DELAY_MS;
    helm->settle_heading =
        dial.angle - way * dial.rate * MIN(helm->sight_delay_ms, 400) * TICKS_PER_S / 1000;
    helm->settle_ms = command->now_ms + REPEAT_GAP_MS;
}

static void tap_speed(const struct command *command, int way)
{
    const struct motion *motion = &command->vehicle->motion;
    int32_t step = MAX(
        arena_preset(&command->prediction->arena, command->vehicle)->top_speed / SPEED_STEPS, 1);
    int32_t goal = way * motion->speed_goal;

    if (is_repeat(command)) {
        goal =
            MAX(goal, way * motion->speed + motion->acceleration * ticks_to_next_repeat(command));
    } else {
        /* The next whole step, so that taps always pass through a dead stop. */
        goal += step - (goal % step + step) % step;
    }
    order(command, ORDER_SPEED, int_clamp(way * goal, INT16_MIN, INT16_MAX));
}

static int held_way(const struct helm *helm, enum action less, enum action more)
{
    return helm->held[more] - helm->held[less];
}

static void press(const struct command *command, enum action action)
{
    switch (action) {
    case ACTION_FASTER:
        tap_speed(command, 1);
        break;
    case ACTION_SLOWER:
        tap_speed(command, -1);
        break;
    case ACTION_STOP:
        order(command, ORDER_SPEED, 0);
        break;
    case ACTION_LEFT:
        tap_turn(command, -1, false);
        break;
    case ACTION_RIGHT:
        tap_turn(command, 1, false);
        break;
    case ACTION_HARD_LEFT:
        tap_turn(command, -1, true);
        break;
    case ACTION_HARD_RIGHT:
        tap_turn(command, 1, true);
        break;
    case ACTION_TURRET_LEFT:
    case ACTION_TURRET_RIGHT:
        tap_dial(command, turret_dial(command), action == ACTION_TURRET_LEFT ? -1 : 1,
                 turret_dial(command).step);
        break;
    case ACTION_TURRET_AHEAD:
        if (command->prediction->arena.options.is_expanded) {
            order(command, ORDER_SWIVEL, 0);
        } else {
            order(command, ORDER_BEARING, command->vehicle->motion.heading);
        }
        break;
    case ACTION_FIRE:
        if (!is_repeat(command) || can_fire_again(command)) {
            fire(command);
        }
        if (!is_repeat(command) && seat_of(command)->marks) {
            mark_next(command);
        }
        break;
    case ACTION_SELECT_FIRST:
    case ACTION_SELECT_SECOND:
        order(command, ORDER_SELECT, (int)action - ACTION_SELECT_FIRST);
        break;
    case ACTION_LOAD_1:
    case ACTION_LOAD_2:
    case ACTION_LOAD_3:
    case ACTION_LOAD_4:
        order(command, ORDER_LOAD, (int)action - ACTION_LOAD_1);
        break;
    default:
        break;
    }
}

bool helm_stroke(struct helm *helm, struct prediction *prediction, enum action action,
                 enum stroke stroke, int64_t now_ms)
{
    struct command command;
    bool can_act = begin_command(&command, helm, prediction, now_ms);
    bool turns = action == ACTION_LEFT || action == ACTION_RIGHT;
    bool drives = action == ACTION_FASTER || action == ACTION_SLOWER;
    bool traverses = action == ACTION_TURRET_LEFT || action == ACTION_TURRET_RIGHT;
    if (can_act && cursor_is_in_use(prediction)) {
        helm->held[action] = false;
        if (stroke != STROKE_UP) {
            cursor_press(&helm->cursor, prediction, action, now_ms);
        }
        return true;
    }
    if (stroke == STROKE_REPEAT || (stroke == STROKE_UP && !helm->held[action])) {
        return false;
    }

    if (stroke == STROKE_TAP) {
        command.gap_ms =
            action == helm->last_tap ? (int)MIN(now_ms - helm->last_tap_ms, INT32_MAX) : INT32_MAX;
        helm->repeats = is_repeat(&command) ? helm->repeats + 1 : 0;
        helm->last_tap = action;
        helm->last_tap_ms = now_ms;
    } else {
        helm->held[action] = stroke == STROKE_DOWN;
    }

    if (!can_act) {
        return false;
    }
    if (stroke != STROKE_TAP && turns) {
        order(&command, dial_of(&command).keep_turning, held_way(helm, ACTION_LEFT, ACTION_RIGHT));
    } else if (stroke != STROKE_TAP && traverses) {
        order(&command, ORDER_TRAVERSE, held_way(helm, ACTION_TURRET_LEFT, ACTION_TURRET_RIGHT));
    } else if (stroke != STROKE_TAP && drives) {
        order(&command, ORDER_THROTTLE, held_way(helm, ACTION_SLOWER, ACTION_FASTER));
    } else if (stroke != STROKE_UP) {
        press(&command, action);
    }
    return true;
}

void helm_release_all(struct helm *helm, struct prediction *prediction, int64_t now_ms)
{
    for (int action = 0; action < ACTION_COUNT; action++) {
        helm_stroke(helm, prediction, (enum action)action, STROKE_UP, now_ms);
    }
}

/* A key that was held through a freeze, a death or a stop at the edge still means what it did. */
static void renew_held_keys(const struct command *command)
{
    const struct motion *motion = &command->vehicle->motion;
    int turn = held_way(command->helm, ACTION_LEFT, ACTION_RIGHT);
    int drive = held_way(command->helm, ACTION_SLOWER, ACTION_FASTER);
    bool rudder_lapsed = turn != 0 && dial_of(command).turning != turn;
    bool throttle_lapsed = drive != 0 && motion->speed_goal == 0;

    if (rudder_lapsed) {
        order(command, dial_of(command).keep_turning, turn);
    }
    if (throttle_lapsed) {
        order(command, ORDER_THROTTLE, drive);
    }
    if (rudder_lapsed || throttle_lapsed) {
        command->helm->renewed_ms = command->now_ms;
    }
}

void helm_update(struct helm *helm, struct prediction *prediction, int64_t now_ms)
{
    struct command command;
    if (!begin_command(&command, helm, prediction, now_ms)) {
        helm->settles = false;
        return;
    }

    if (helm->settles && now_ms >= helm->settle_ms) {
        helm->settles = false;
        order(&command, dial_of(&command).come_to, angle_wrap(helm->settle_heading));
    }
    if (helm->held[ACTION_FIRE] && can_fire_again(&command)) {
        fire(&command);
    }
    if (now_ms - helm->renewed_ms >= RENEW_EVERY_MS) {
        renew_held_keys(&command);
    }
}

void helm_aim(struct helm *helm, struct prediction *prediction, struct point place, int64_t now_ms)
{
    struct command command;
    if (!begin_command(&command, helm, prediction, now_ms)) {
        return;
    }
    if (cursor_is_in_use(prediction)) {
        cursor_move_to(&helm->cursor, prediction, place);
        return;
    }

    const struct seat *seat = &command.vehicle->seats[command.station];
    int32_t bearing = angle_toward(command.vehicle->motion.at, place);
    bool is_off = seat->follows_hull || abs(angle_between(seat->bearing_goal, bearing)) > DEGREE;
    if (now_ms - helm->aimed_ms >= AIM_EVERY_MS && station_of(&command)->traverse > 0 &&
        seat->traverse == 0 && is_off) {
        helm->aimed_ms = now_ms;
        order(&command, ORDER_BEARING, angle_wrap(bearing));
    }
}

void helm_head_for(struct helm *helm, struct prediction *prediction, struct point place,
                   int64_t now_ms)
{
    struct command command;
    if (!begin_command(&command, helm, prediction, now_ms)) {
        return;
    }

    if (cursor_is_in_use(prediction)) {
        order(&command, ORDER_WAYPOINT, order_place_of(&prediction->arena.terrain, place));
    } else if (seat_of(&command)->drives) {
        order(&command, ORDER_HEADING, angle_wrap(angle_toward(command.vehicle->motion.at, place)));
    }
}
