/* The instruments around the map. */
#pragma once

#include "client/session/client.h"
#include "client/options/options.h"
#include "client/scene/scene.h"
#include "tui-client/term/canvas.h"

enum {
    PANEL_ROWS = 2
};

/* The round, its clock and the link, if there is one. */
void panel_draw_status(struct canvas *canvas, struct rect line, const struct play *play,
                       const struct link_meter *meter, const struct scene *scene);

/* The vessel with its tubes, the speed and heading, and the weapons to load. */
void panel_draw_vessel(struct canvas *canvas, struct rect area, const struct scene *scene,
                       const struct ruleset *rules, const struct options *options);

/* Hit points and seats, where there are any. Takes their rows from the top of `area`. */
void panel_draw_crew(struct canvas *canvas, struct rect *area, const struct scene *scene,
                     const struct play *play, const struct options *options);

/* Kills, joins and leaves, newest at the bottom. */
void panel_draw_feed(struct canvas *canvas, struct rect area, const struct play *play,
                     int64_t now_ms);

/* Ping and loss, at the right of the line. */
void panel_draw_link(struct canvas *canvas, struct rect line, const struct link_meter *meter);
