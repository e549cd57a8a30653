/* What is written over a match's map, and the marks at its edge for what lies beyond. */
#pragma once

#include "client/model/placement.h"
#include "gfx-client/draw/widgets.h"

/* They keep off each other, the vehicles, and `covered`. */
void labels_draw(struct gfx *gfx, struct box covered);

static inline struct plot plot_of(struct box box)
{
    return (struct plot){(int)box.x, (int)box.y, (int)box.width, (int)box.height};
}

static inline struct box box_of(struct plot plot)
{
    return (struct box){(float)plot.x, (float)plot.y, (float)plot.width, (float)plot.height};
}
