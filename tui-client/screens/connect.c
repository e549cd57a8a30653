/* Waiting for a shard, and what to do when it has said no or has gone. */
#include "base/text.h"
#include "tui-client/app.h"
#include "tui-client/draw/title.h"
#include "tui-client/draw/widgets.h"

enum {
    BOX_COLUMNS = 64
};

static bool has_failed(const struct app *app)
{
    return app->client->stage == CLIENT_CLOSED;
}

static bool code_may_help(const struct app *app)
{
    enum refusal refusal = app->client->farewell;
    return refusal == REFUSAL_NAME_CLAIMED || refusal == REFUSAL_NAME_IN_USE_CLAIMED ||
           refusal == REFUSAL_NAME_IN_USE || refusal == REFUSAL_CODE_WRONG;
}

static void draw(struct app *app, struct rect area)
{
    char text[sizeof app->client->farewell_text];
    char title[NAME_SIZE + 32];
    TEXT_FORMAT(text, "Connecting to %s as %s...", app->address, app->name);
    TEXT_FORMAT(title, app->client->logins > 0 ? "%s is disconnected" : "Can't log in as %s",
                app->name);
    if (app->client->is_fetching) {
        TEXT_COPY(text, "Fetching the shard's assets...");
    }
    if (has_failed(app)) {
        TEXT_COPY(text, app->client->farewell_text);
    }

    int rows = widget_count_lines(app->canvas, text, MIN(BOX_COLUMNS, area.width) - 4) + 4;
    area = rect_centre(area, area.width, TITLE_ROWS + rows + 1);
    struct rect box = rect_centre(rect_take_bottom(&area, rows + 1), BOX_COLUMNS, rows);
    title_draw(app->canvas, area, 0);

    struct rect inside =
        rect_inset(widget_box(app->canvas, box, has_failed(app) ? title : "", INK_PAPER), 0, 1);
    widget_paragraph(app->canvas, &inside, plain(INK_BRIGHT), text);
    if (!has_failed(app) && app->client->download != NULL) {
        widget_bar(app->canvas, (struct rect){inside.x, inside.y, inside.width, 1},
                   download_progress(app->client->download), INK_ACCENT);
    }
}

static void retry(struct app *app)
{
    app_connect(app, app->address, app->errand);
}

static bool lacks_assets(const struct app *app)
{
    return app->client->farewell == REFUSAL_ASSETS_DIFFER;
}

static void download(struct app *app)
{
    app->fetches_assets = true;
    retry(app);
}

static void change_name(struct app *app)
{
    shared_ask_name(app, name_rule);
}

static const struct shortcut shortcuts[] = {
    {"d", "Download them", "Download the shard's assets into your cache", download, lacks_assets},
    {"enter", "Try again", "Try again", retry, has_failed},
    {"n", "Another name", "Log in under another name", change_name, has_failed},
    {"c", "Enter a code", "Enter a link code for this name", shared_ask_code, code_may_help},
    {"esc", "Leave", "Leave", app_leave_shard},
    {NULL},
};

const struct view view_connect = {draw, shortcuts};
