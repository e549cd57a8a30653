#include "client/screens/keys.h"

#include "client/ui/common.h"

static bool take_key(struct app *app, const struct key *key)
{
    if (!app->keys.is_binding) {
        return common_move_cursor(app, key, ACTION_COUNT);
    }

    app->keys.is_binding = false;
    if (!key_is(key, "f1") &&
        options_bind(&app->options, (enum action)app->nav.cursor, key->name)) {
        app_save_options(app);
    } else if (!key_is(key, "esc")) {
        dialog_message(&app->dialog, "That key is kept",
                       "Enter, Esc, F1 and ? keep their meaning. Choose another key.");
    }
    return true;
}

static void rebind(struct app *app)
{
    app->keys.is_binding = true;
}

static void reset(struct app *app)
{
    options_reset_keys(&app->options);
    app_save_options(app);
}

static void describe_row(const struct app *app, int index, struct page_row *row)
{
    TEXT_COPY(row->label, actions[index].help);
    if (app->keys.is_binding && index == app->nav.cursor) {
        row->field = FIELD_AWAITED_KEY;
        TEXT_COPY(row->value, "Press a key");
    } else {
        row->field = FIELD_KEY;
        key_label(row->value, sizeof row->value, app->options.keys[index]);
    }
}

static void describe_page(const struct app *app, struct page *page)
{
    *page = (struct page){
        .kind = PAGE_FORM,
        .title = "Keys",
        .aside = "A key that is taken swaps places",
        .row_key = app->keys.is_binding ? NULL : "enter",
        .describe_row = describe_row,
        .row_count = ACTION_COUNT,
    };
}

static const struct shortcut shortcuts[] = {
    {"up/down", "Move", "Choose an action"},
    {"enter", "Rebind", "Give it another key", rebind},
    {"r", "Reset all", "Go back to the standard keys", reset},
    {"esc", "Back", "Back", common_open_options},
    {NULL},
};

const struct screen_type screen_keys = {SCREEN_KEYS, shortcuts, take_key,
                                        .describe_page = describe_page};
