/* The match: the map with everything on it, the instruments, and the controls. */
#pragma once

#include "client/model/banner.h"
#include "client/ui/app.h"

extern const struct screen_type screen_match;

enum {
    MAX_BANNERS = 2
};

enum zoom {
    ZOOM_NEAR,
    ZOOM_FAR, /* as much as the classic sea */
    ZOOM_MAP,
    ZOOM_COUNT
};

void match_prepare_frame(struct app *app);
void match_change_zoom(struct app *app);

/* Shows or hides the scoreboard. The second scrolls it, and returns whether the key was for that.
 */
void match_toggle_scores(struct app *app);
bool match_scroll_scores(struct app *app, const struct key *key);

/* These need a picture. */
enum zoom match_zoom(const struct app *app);
int match_banners(const struct app *app, struct banner banners[MAX_BANNERS]);

/* Returns whether there is chat to show just now. The lines stay the client's. */
bool match_list_chat(const struct app *app, struct chat *shown);

bool match_has_fog(const struct app *app);
bool match_shows_scoreboard(const struct app *app);

/* False in a seat that has none. */
bool match_find_cursor(const struct app *app, struct spot *at);
