/* The main menu. */
#pragma once

#include "client/model/shard_status.h"
#include "client/ui/app.h"

extern const struct screen_type screen_menu;

enum {
    MAX_MENU_ITEMS = 9 + RECENT_SHARDS
};

struct menu_item {
    const char *label;
    const char *detail;
    void (*choose)(struct app *app, const char *detail);
    struct shard_status status; /* blank unless it is a recent shard */
};
int menu_list_items(const struct app *app, struct menu_item items[MAX_MENU_ITEMS]);

/* Whether any row has one, and so the list needs more width. */
static inline bool menu_has_statuses(const struct app *app)
{
    return app->options.recent[0][0] != '\0';
}
