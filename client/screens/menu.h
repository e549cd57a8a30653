/* The main menu. */
#pragma once

#include "client/ui/app.h"

extern const struct screen_type screen_menu;

enum {
    MAX_MENU_ITEMS = 8 + RECENT_SHARDS
};

struct menu_item {
    const char *label;
    const char *detail;
    void (*choose)(struct app *app, const char *detail);
};
int menu_list_items(const struct app *app, struct menu_item items[MAX_MENU_ITEMS]);
