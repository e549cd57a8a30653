/* The player's options, each saved as it changes. */
#include "client/screens/screens.h"

static bool applies(const struct app *app, const struct setting *row)
{
    if (row - options_table.rows < LOCAL_OPTION_ROWS) {
        return app->launch->ssh_login == NULL;
    }
    if (row - options_table.rows >= options_table.count - WINDOW_OPTION_ROWS) {
        return app->launch->in_window;
    }
    return !app->launch->in_window || strcmp(row->key, "glyphs") != 0;
}

int options_screen_count_rows(const struct app *app)
{
    int count = 0;
    for (int i = 0; i < options_table.count; i++) {
        count += applies(app, &options_table.rows[i]);
    }
    return count;
}

const struct setting *options_screen_row(const struct app *app, int index)
{
    const struct setting *row = options_table.rows;
    while (!applies(app, row) || index-- > 0) {
        row++;
    }
    return row;
}

/* After the table's rows comes one for the keys. */
static const struct setting *chosen_setting(const struct app *app)
{
    return app->cursor < options_screen_count_rows(app) ? options_screen_row(app, app->cursor)
                                                        : NULL;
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
        common_ask_name(app, app->client != NULL ? "A new name takes effect at your next login."
                                                 : name_rule);
    } else if (setting->type == SETTING_TEXT) {
        setting_format(setting, &app->options, value);
        dialog_prompt(&app->dialog, setting->help, "", value, setting->size - 1, take_text);
    } else if (common_step_setting(setting, &app->options, way)) {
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
    return common_move_cursor(app, key, options_screen_count_rows(app) + 1);
}

static const struct shortcut shortcuts[] = {
    {"up/down", "Move", "Choose an option"},
    {"enter", "Change", "Change it; Left and Right do too"},
    {"esc", "Back", "Back", common_close_page},
    {NULL},
};

const struct view view_options = {VIEW_OPTIONS, shortcuts, take_key};
