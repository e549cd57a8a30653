/* The war's map, and the marks by which its two factions are known. Each function needs a client
 * for which war_is_on(). */
#pragma once

#include "client/session/war.h"
#include "tui-client/term/canvas.h"

struct faction_look {
    enum ink text;
    enum ink land;
    enum ink chosen_land;
    enum ink sea;
    char land_glyph; /* where colour can't fill it */
    char sea_glyph;
};

extern const struct faction_look faction_looks[TEAM_SIDES];

/* The largest place in the middle of `area` that has the picture's shape. */
struct rect war_map_fit(const struct client *client, struct rect area);

/* Without names. `chosen` may be NO_REGION. If the canvas has a click waiting on a region, it
 * returns that region, and otherwise NO_REGION. */
int war_map_draw(struct canvas *canvas, struct rect rect, const struct client *client, int chosen);

/* The ground that a region is filled with. */
enum ink war_map_ground(const struct client *client, int region);

/* Fills a strip with that side's colour, or with the character of its land. */
void war_map_draw_swatch(struct canvas *canvas, struct rect strip, int side);

/* A bar that the sides share as they do the regions. */
void war_map_draw_balance(struct canvas *canvas, struct rect line, const int held[TEAM_SIDES]);

/* A bar for a region's hold, in its owner's colour. */
void war_map_draw_hold(struct canvas *canvas, struct rect line, int owner, int hold);
