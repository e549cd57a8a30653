/* What a screen is drawn from, and on. Drawing reads the app and never changes it. */
#pragma once

#include "client/model/banner.h"
#include "client/ui/app.h"
#include "tui-client/draw/stage.h"

/* The pictures of maps that are kept between frames. A zeroed one is ready. */
struct map_cache {
    struct map field;
    struct map minimap;
    int rules_seen;
};

struct painter {
    const struct app *app;
    struct canvas *canvas;
    struct map_cache *maps;
    bool frugal; /* as few cells as possible should change */
};

/* The chat of the player's location, in a box. */
void painter_draw_chat(const struct painter *painter, struct rect box, const char *title);

/* What a page has in its place: the shard's latest lines, and the player's personal ones. */
void painter_draw_notes(const struct painter *painter, struct rect area);
