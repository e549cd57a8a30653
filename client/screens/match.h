/* The match: the map with everything on it, the instruments, and the controls. */
#pragma once

#include "client/model/banner.h"
#include "client/ui/app.h"

extern const struct screen_type screen_match;

enum {
    MAX_BANNERS = 2
};

void match_prepare_frame(struct app *app);

/* These need a picture. A label may be NULL. */
const char *match_label(const struct app *app, const struct scene_vehicle *seen);
int match_banners(const struct app *app, struct banner banners[MAX_BANNERS]);
bool match_shows_chat(const struct app *app, int *first);
bool match_has_fog(const struct app *app);
bool match_sees(const struct app *app, struct point point);
bool match_shows_scoreboard(const struct app *app);
