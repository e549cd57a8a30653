#include "client/match/cursor.h"

#include "client/match/aim.h"

enum {
    STEP = 40 * UNIT,
    REACH = 720 * UNIT
};

bool cursor_is_in_use(const struct prediction *prediction)
{
    int index;
    const struct vehicle *own = prediction_own_vehicle(prediction, &index);
    if (own == NULL || !prediction->arena.options.is_expanded || prediction->only_watches) {
        return false;
    }

    const struct seat_design *seat = &arena_preset(&prediction->arena, own)->seats[index];
    return seat->marks && !seat->drives && seat->traverse == 0;
}

struct point cursor_place(const struct map_cursor *cursor, const struct prediction *prediction)
{
    struct point size = prediction->arena.terrain.size;
    struct point at =
        point_add(prediction_own_vehicle(prediction, NULL)->motion.at, cursor->offset);
    return (struct point){int_clamp(at.x, 0, size.x - 1), int_clamp(at.y, 0, size.y - 1)};
}

void cursor_move_to(struct map_cursor *cursor, const struct prediction *prediction,
                    struct point place)
{
    struct point offset =
        point_subtract(place, prediction_own_vehicle(prediction, NULL)->motion.at);
    cursor->offset =
        (struct point){int_clamp(offset.x, -REACH, REACH), int_clamp(offset.y, -REACH, REACH)};
}

void cursor_press(struct map_cursor *cursor, struct prediction *prediction, enum action action,
                  int64_t now_ms)
{
    static const struct point moves[ACTION_COUNT] = {
        [ACTION_FASTER] = {0, -STEP},        [ACTION_SLOWER] = {0, STEP},
        [ACTION_LEFT] = {-STEP, 0},          [ACTION_RIGHT] = {STEP, 0},
        [ACTION_HARD_LEFT] = {-4 * STEP, 0}, [ACTION_HARD_RIGHT] = {4 * STEP, 0}};

    int seat;
    const struct vehicle *own = prediction_own_vehicle(prediction, &seat);
    struct point at = cursor_place(cursor, prediction);
    int16_t place = order_place_of(&prediction->arena.terrain, at);
    int slot = (int)action - ACTION_LOAD_1;
    cursor_move_to(cursor, prediction, point_add(at, moves[action]));

    if (action == ACTION_FIRE) {
        int enemy = aim_next_mark(&prediction->arena, prediction->after, own, at);
        if (enemy >= 0) {
            prediction_order(prediction, ORDER_MARK, enemy, now_ms);
        }
    } else if (action == ACTION_STOP) {
        prediction_order(prediction, ORDER_WAYPOINT, place, now_ms);
    } else if (slot >= 0 && slot < arena_preset(&prediction->arena, own)->seats[seat].mount_count) {
        prediction_order(prediction, ORDER_SELECT, slot, now_ms);
        prediction_order(prediction, ORDER_CALL, place, now_ms);
    }
}
