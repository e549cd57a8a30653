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

/* Only a shard that the player has been on is probed, so the menu calls on no stranger. */
static struct menu_item shard_item(const struct app *app, const char *label, const char *address)
{
    struct menu_item item = {label, address, open_shard};
    for (int i = 0; i < RECENT_SHARDS && address[0] != '\0'; i++) {
        if (strcmp(app->options.recent[i], address) == 0) {
            item.status = shard_status_of(&app->menu.recent[i]);
        }
    }
    return item;
}

static const char *recent_label(const struct probe_result *result)
{
    bool has_name = result->outcome == PROBE_DESCRIBED && result->name[0] != '\0';
    return has_name ? result->name : "Recent shard";
}

int menu_list_items(const struct app *app, struct menu_item items[MAX_MENU_ITEMS])
{
    const struct options *options = &app->options;
    const char *home = options->home_shard;
    const char *first = app->menu.named_shard != NULL ? app->menu.named_shard : home;
    bool is_home = strcmp(first, home) == 0;
    int count = 0;

    items[count++] = shard_item(app, is_home ? "Home shard" : "Back to the shard", first);
    items[count++] = (struct menu_item){"Quick play", first, quick_play};
    items[count++] = (struct menu_item){"Practice against bots", "", practise_at_sea};
    items[count++] = (struct menu_item){"Practice in a tank", "", practise_on_land};
    items[count++] = (struct menu_item){"Shard by address...", "", ask_address};
    if (!is_home) {
        items[count++] = shard_item(app, "Home shard", home);
    }

    for (int i = 0; i < RECENT_SHARDS; i++) {
        const char *address = options->recent[i];
        if (address[0] != '\0' && strcmp(address, home) != 0 && strcmp(address, first) != 0) {
            items[count++] = shard_item(app, recent_label(&app->menu.recent[i]), address);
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

static void prepare_frame(struct app *app)
{
    if (app->host->probe_shards != NULL) {
        app->host->probe_shards(app);
    }
}

static const struct shortcut shortcuts[] = {
    {"up/down", "Move", "Move through the menu"},
    {"enter", "Choose", "Choose", choose},
    {"q", "Quit", "Quit", app_quit},
    {NULL},
};

const struct screen_type screen_menu = {SCREEN_MENU, shortcuts, take_key, prepare_frame,
                                        .frame_ms = 220};
