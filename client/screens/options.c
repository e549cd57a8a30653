#include "client/screens/options.h"

#include "client/ui/common.h"

static bool applies(const struct app *app, const struct setting *row)
{
    if (row - options_table.rows < LOCAL_OPTION_ROWS) {
        return !app->host->is_remote;
    }
    if (row - options_table.rows >= options_table.count - WINDOW_OPTION_ROWS) {
        return app->host->in_window;
    }
    return !app->host->in_window ||
           (strcmp(row->key, "glyphs") != 0 && strcmp(row->key, "mouse") != 0);
}

static int count_settings(const struct app *app)
{
    int count = 0;
    for (int i = 0; i < options_table.count; i++) {
        if (applies(app, &options_table.rows[i])) {
            count++;
        }
    }
    return count;
}

static const struct setting *setting_at(const struct app *app, int index)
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
    return app->nav.cursor < count_settings(app) ? setting_at(app, app->nav.cursor) : NULL;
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
        app->nav.page = SCREEN_KEYS;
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
    return common_move_cursor(app, key, count_settings(app) + 1);
}

static void describe_row(const struct app *app, int index, struct page_row *row)
{
    if (index < count_settings(app)) {
        *row = page_row_of_setting(setting_at(app, index), &app->options, NULL);
    } else {
        TEXT_COPY(row->label, "Keys...");
    }
}

static void describe_page(const struct app *app, struct page *page)
{
    *page = (struct page){
        .kind = PAGE_FORM,
        .title = "Options",
        .aside = "",
        .row_key = "enter",
        .describe_row = describe_row,
        .row_count = count_settings(app) + 1,
    };
}

static const struct shortcut shortcuts[] = {
    {"up/down", "Move", "Choose an option"},
    {"enter", "Change", "Change it; Left and Right do too"},
    {"esc", "Back", "Back", common_close_page},
    {NULL},
};

const struct screen_type screen_options = {SCREEN_OPTIONS, shortcuts, take_key,
                                           .describe_page = describe_page};
