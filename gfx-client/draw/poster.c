#include "gfx-client/draw/poster.h"

void poster_draw(struct gfx *gfx, struct box box, enum playlist playlist, int64_t now_ms)
{
    (void)playlist;
    (void)now_ms;
    display_fill(&gfx->display, box, COLOUR_PAPER);
}
