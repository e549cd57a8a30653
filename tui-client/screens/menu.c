/* The main menu. */
#include "tui-client/app.h"
#include "tui-client/draw/title.h"
#include "tui-client/draw/widgets.h"

enum {
    MAX_ITEMS = 7 + RECENT_SHARDS,
    MENU_COLUMNS = 52,
    LABEL_COLUMNS = 24
};

struct item {
    const char *label;
    const char *detail;
    void (*choose)(struct app *app, const char *detail);
};

static void quick_play(struct app *app, const char *address)
{
    app_connect(app, address, ERRAND_QUICK);
}

static void visit(struct app *app, const char *address)
{
    app_connect(app, address, ERRAND_NONE);
}

static void ask_address(struct app *app, const char *detail)
{
    (void)detail;
    dialog_prompt(&app->dialog, "Shard by address", "Type host, host:port or [IPv6]:port.", "",
                  SHARD_TEXT_SIZE - 1, visit);
}

static void practise(struct app *app, const char *detail)
{
    (void)detail;
    app_connect(app, "the practice shard", ERRAND_PRACTICE);
}

static void change_name(struct app *app, const char *detail)
{
    (void)detail;
    shared_ask_name(app, name_rule);
}

static void open_options(struct app *app, const char *detail)
{
    (void)detail;
    shared_open_options(app);
}

static void quit(struct app *app, const char *detail)
{
    (void)detail;
    app_quit(app);
}

static int list_items(const struct app *app, struct item items[MAX_ITEMS])
{
    const struct options *options = &app->options;
    int count = 0;
    items[count++] = (struct item){"Home shard", options->home_shard, visit};
    items[count++] = (struct item){"Quick play", options->home_shard, quick_play};
    items[count++] = (struct item){"Practice against bots", "", practise};
    items[count++] = (struct item){"Shard by address...", "", ask_address};
    for (int i = 0; i < RECENT_SHARDS; i++) {
        if (options->recent[i][0] != '\0' && strcmp(options->recent[i], options->home_shard) != 0) {
            items[count++] = (struct item){"Recent shard", options->recent[i], visit};
        }
    }
    items[count++] = (struct item){"Name", app->name, change_name};
    items[count++] = (struct item){"Options", "", open_options};
    items[count++] = (struct item){"Quit", "", quit};
    return count;
}

static void draw(struct app *app, struct rect area)
{
    struct item items[MAX_ITEMS];
    int count = list_items(app, items);
    area = rect_centre(area, area.width, TITLE_ROWS + count + 2);
    struct rect list = rect_centre(rect_take_bottom(&area, count + 2), MENU_COLUMNS, count);
    title_draw(app->canvas, area, app->options.waves ? app->now_ms : 0);

    for (int i = 0; i < count; i++) {
        struct rect line = widget_row(app->canvas, rect_row(list, i), i == app->cursor);
        canvas_label(app->canvas, rect_take_left(&line, LABEL_COLUMNS), ALIGN_LEFT,
                     plain(INK_BRIGHT), "%s", items[i].label);
        canvas_text(app->canvas, &line, plain(INK_ACCENT), items[i].detail);
    }
}

static bool take_key(struct app *app, const struct key *key)
{
    struct item items[MAX_ITEMS];
    return shared_move_cursor(app, key, list_items(app, items));
}

static void choose(struct app *app)
{
    struct item items[MAX_ITEMS];
    if (app->cursor < list_items(app, items)) {
        items[app->cursor].choose(app, items[app->cursor].detail);
    }
}

static const struct shortcut shortcuts[] = {
    {"up/down", "Move", "Move through the menu"},
    {"enter", "Choose", "Choose", choose},
    {"q", "Quit", "Quit", app_quit},
    {NULL},
};

const struct view view_menu = {draw, shortcuts, take_key, .frame_ms = 220};
