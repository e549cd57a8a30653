/* The player's options, each saved as it changes. */
#include "tui-client/app.h"
#include "tui-client/draw/widgets.h"

enum {
    BOX_COLUMNS = 56
};

static int count_rows(const struct app *app)
{
    return options_table.count - (app->launch->ticket != NULL ? LOCAL_OPTION_ROWS : 0);
}

static const struct setting *row_at(const struct app *app, int index)
{
    return &options_table.rows[options_table.count - count_rows(app) + index];
}

/* After the table's rows comes one for the keys. */
static const struct setting *chosen_setting(const struct app *app)
{
    return app->cursor < count_rows(app) ? row_at(app, app->cursor) : NULL;
}

static void draw(struct app *app, struct rect area)
{
    widget_heading(app->canvas, rect_take_top(&area, 1), "Options", "");
    struct rect inside =
        widget_box(app->canvas, rect_centre(area, BOX_COLUMNS, count_rows(app) + 3), "", INK_PAPER);
    for (int i = 0; i < count_rows(app); i++) {
        shared_draw_setting(app, rect_take_top(&inside, 1), row_at(app, i), &app->options,
                            i == app->cursor);
    }

    struct rect line =
        widget_row(app->canvas, rect_take_top(&inside, 1), chosen_setting(app) == NULL);
    canvas_text(app->canvas, &line, plain(INK_TEXT), "Keys...");
}

static void take_text(struct app *app, const char *text)
{
    struct error error;
    if (setting_parse(chosen_setting(app), &app->options, text, &error)) {
        app_save_options(app);
    }
}

static void change(struct app *app, int way)
{
    const struct setting *setting = chosen_setting(app);
    char value[SETTING_TEXT_SIZE];
    if (setting == NULL) {
        app->page = &view_keys;
    } else if (strcmp(setting->key, "name") == 0) {
        shared_ask_name(app, app->client != NULL ? "A new name takes effect at your next login."
                                                 : name_rule);
    } else if (setting->type == SETTING_TEXT) {
        setting_format(setting, &app->options, value);
        dialog_prompt(&app->dialog, setting->help, "", value, setting->size - 1, take_text);
    } else if (shared_step_setting(setting, &app->options, way)) {
        app_save_options(app);
    }
}

static bool take_key(struct app *app, const struct key *key)
{
    if (key_is(key, "left") || key_is(key, "right") || key_is(key, "enter") ||
        key_is(key, "space")) {
        change(app, key_is(key, "left") ? -1 : 1);
        return true;
    }
    return shared_move_cursor(app, key, count_rows(app) + 1);
}

static const struct shortcut shortcuts[] = {
    {"up/down", "Move", "Choose an option"},
    {"enter", "Change", "Change it; Left and Right do too"},
    {"esc", "Back", "Back", shared_close_page},
    {NULL},
};

const struct view view_options = {draw, shortcuts, take_key};
