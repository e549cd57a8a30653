/* What is on the map besides vehicles and words: foam, the line of aim, zones, weapons and blasts.
 */
#pragma once

#include "tui-client/draw/stage.h"

void marks_draw_foam(const struct stage *stage, const struct effects *effects);
void marks_draw_zones(const struct stage *stage);

/* Where the selected weapon points, and the heading that was ordered. */
void marks_draw_aim(const struct stage *stage, const struct arena *arena);
void marks_draw_shots(const struct stage *stage);
void marks_draw_volcano(const struct stage *stage, const struct sea *sea);
void marks_draw_blasts(const struct stage *stage, const struct effects *effects);
