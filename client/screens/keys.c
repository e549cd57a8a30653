/* Rebinding the keys of a match. */
#include "client/screens/screens.h"

static bool take_key(struct app *app, const struct key *key)
{
    if (!app->binds_key) {
        return common_move_cursor(app, key, ACTION_COUNT);
    }

    app->binds_key = false;
    if (!key_is(key, "f1") && options_bind(&app->options, (enum action)app->cursor, key->name)) {
        app_save_options(app);
    } else if (!key_is(key, "esc")) {
        dialog_message(&app->dialog, "That key is kept",
                       "Enter, Esc, F1 and ? keep their meaning. Choose another key.");
    }
    return true;
}

static void rebind(struct app *app)
{
    app->binds_key = true;
}

static void reset(struct app *app)
{
    options_reset_keys(&app->options);
    app_save_options(app);
}

static const struct shortcut shortcuts[] = {
    {"up/down", "Move", "Choose an action"},
    {"enter", "Rebind", "Give it another key", rebind},
    {"r", "Reset all", "Go back to the standard keys", reset},
    {"esc", "Back", "Back", common_open_options},
    {NULL},
};

const struct view view_keys = {VIEW_KEYS, shortcuts, take_key};
