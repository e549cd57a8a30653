/* Words on the map, and marks at its edge for what is beyond it. None covers a vehicle or another.
 */
#pragma once

#include "client/model/placement.h"
#include "tui-client/draw/stage.h"

/* `covered` is a part of the map that something else will be drawn over. */
void labels_draw(const struct stage *stage, const struct play *play, struct rect covered);
void labels_draw_cursor(const struct stage *stage, struct spot at);

static inline struct plot plot_of(struct rect rect)
{
    return (struct plot){rect.x, rect.y, rect.width, rect.height};
}

static inline struct rect rect_of(struct plot plot)
{
    return (struct rect){plot.x, plot.y, plot.width, plot.height};
}
