/* A match's map with everything on it, and the instruments around it. */
#pragma once

#include "gfx-client/draw/widgets.h"

/* field.c */
void field_draw(struct gfx *gfx, struct box box);
void field_draw_minimap(struct gfx *gfx, struct box box);

/* hulls.c: vehicles, from the outlines, mounts and seats in their assets. */
void hulls_draw(struct gfx *gfx, const struct scene_vehicle *seen);
void hulls_forget(struct gfx *gfx);

/* marks.c: wakes and tracks, which lie under the vehicles, and all that lies over them. */
void marks_draw_wakes(struct gfx *gfx);
void marks_draw_shots(struct gfx *gfx);
void marks_draw_volcano(struct gfx *gfx, const struct sea *sea);
void marks_draw_blasts(struct gfx *gfx);

/* instruments.c */
void instruments_draw_status(struct gfx *gfx, struct box line);
void instruments_draw_vessel(struct gfx *gfx, struct box line);
void instruments_draw_side(struct gfx *gfx, struct box area);
