/* The instruments around the map. */
#pragma once

#include "client/model/hud.h"
#include "client/model/link_status.h"
#include "tui-client/term/canvas.h"

enum {
    PANEL_ROWS = 2
};

/* The round, its clock, the teams' scores and the link. */
void panel_draw_status(struct canvas *canvas, struct rect line, const struct hud *hud,
                       const struct link_status *link);

/* The vessel with its tubes, the speed and heading, and the weapons to load. */
void panel_draw_vessel(struct canvas *canvas, struct rect area, const struct hud *hud);

/* Hit points and seats, where there are any. Takes their rows from the top of `area`. */
void panel_draw_crew(struct canvas *canvas, struct rect *area, const struct hud *hud);

/* Kills, joins and leaves, newest at the bottom. */
void panel_draw_feed(struct canvas *canvas, struct rect area, const struct hud *hud);

/* Ping and loss, at the right of the line. */
void panel_draw_link(struct canvas *canvas, struct rect line, const struct link_status *link);
