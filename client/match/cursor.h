/* A commander neither steers nor has a turret. Their arrows move a cursor over the map, and their
 * other keys act where it is. */
#pragma once

#include "client/input/action.h"
#include "client/match/prediction.h"

/* It keeps its place beside the vehicle. A zeroed one lies on it. */
struct map_cursor {
    struct point offset;
};

/* Whether the player's seat has one. */
bool cursor_is_in_use(const struct prediction *prediction);

/* These need a seat that has. */
struct point cursor_place(const struct map_cursor *cursor, const struct prediction *prediction);
void cursor_move_to(struct map_cursor *cursor, const struct prediction *prediction,
                    struct point place);

/* For a press or its repeat. */
void cursor_press(struct map_cursor *cursor, struct prediction *prediction, enum action action,
                  int64_t now_ms);
