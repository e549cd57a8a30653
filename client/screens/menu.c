#include "client/screens/menu.h"

#include "client/ui/common.h"

static void quick_play(struct app *app, const char *address)
{
    app->login.playlist = PLAYLIST_HUNT;
    app_connect(app, address, INTENT_QUICK);
}

static void open_shard(struct app *app, const char *address)
{
    app_connect(app, address, INTENT_NONE);
}

static void ask_address(struct app *app, const char *detail)
{
    (void)detail;
    dialog_prompt(&app->dialog, "Shard by address", "Type host, host:port or [IPv6]:port.", "",
                  SHARD_TEXT_SIZE - 1, open_shard);
}

static void practise_at_sea(struct app *app, const char *detail)
{
    (void)detail;
    app->login.practice_theatre = THEATRE_SEA;
    app_connect(app, "the practice shard", INTENT_PRACTICE);
}

static void practise_on_land(struct app *app, const char *detail)
{
    (void)detail;
    app->login.practice_theatre = THEATRE_LAND;
    app_connect(app, "the practice shard", INTENT_PRACTICE);
}

static void change_name(struct app *app, const char *detail)
{
    (void)detail;
    common_ask_name(app, name_rule);
}

static void open_options(struct app *app, const char *detail)
{
    (void)detail;
    common_open_options(app);
}

static void quit(struct app *app, const char *detail)
{
    (void)detail;
    app_quit(app);
}

int menu_list_items(const struct app *app, struct menu_item items[MAX_MENU_ITEMS])
{
    const struct options *options = &app->options;
    int count = 0;
    items[count++] = (struct menu_item){"Home shard", options->home_shard, open_shard};
    items[count++] = (struct menu_item){"Quick play", options->home_shard, quick_play};
    items[count++] = (struct menu_item){"Practice against bots", "", practise_at_sea};
    items[count++] = (struct menu_item){"Practice in a tank", "", practise_on_land};
    items[count++] = (struct menu_item){"Shard by address...", "", ask_address};
    for (int i = 0; i < RECENT_SHARDS; i++) {
        if (options->recent[i][0] != '\0' && strcmp(options->recent[i], options->home_shard) != 0) {
            items[count++] = (struct menu_item){"Recent shard", options->recent[i], open_shard};
        }
    }
    items[count++] = (struct menu_item){"Name", app->login.name, change_name};
    items[count++] = (struct menu_item){"Options", "", open_options};
    items[count++] = (struct menu_item){"Quit", "", quit};
    return count;
}

static bool take_key(struct app *app, const struct key *key)
{
    struct menu_item items[MAX_MENU_ITEMS];
    return common_move_cursor(app, key, menu_list_items(app, items));
}

static void choose(struct app *app)
{
    struct menu_item items[MAX_MENU_ITEMS];
    if (app->nav.cursor < menu_list_items(app, items)) {
        items[app->nav.cursor].choose(app, items[app->nav.cursor].detail);
    }
}

static const struct shortcut shortcuts[] = {
    {"up/down", "Move", "Move through the menu"},
    {"enter", "Choose", "Choose", choose},
    {"q", "Quit", "Quit", app_quit},
    {NULL},
};

const struct screen_type screen_menu = {SCREEN_MENU, shortcuts, take_key, .frame_ms = 220};
