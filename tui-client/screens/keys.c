/* Rebinding the keys of a match. */
#include "tui-client/app.h"
#include "tui-client/draw/widgets.h"

enum {
    BOX_COLUMNS = 56
};

static void draw(struct app *app, struct rect area)
{
    struct canvas *canvas = app->canvas;
    widget_heading(canvas, rect_take_top(&area, 1), "Keys", "A key that is taken swaps places");
    struct rect inside =
        widget_box(canvas, rect_centre(area, BOX_COLUMNS, ACTION_COUNT + 2), "", INK_PAPER);

    for (int i = widget_scroll(app->cursor, ACTION_COUNT, inside.height); i < ACTION_COUNT; i++) {
        char label[KEY_NAME_SIZE];
        bool waits = app->binds_key && i == app->cursor;
        struct rect line = widget_row(canvas, rect_take_top(&inside, 1), i == app->cursor);
        canvas_text(canvas, &line, plain(INK_TEXT), actions[i].help);
        canvas_label(canvas, line, ALIGN_RIGHT, strong(waits ? INK_OWN : INK_ACCENT), "%s ",
                     waits ? "Press a key"
                           : widget_key_label(label, sizeof label, app->options.keys[i]));
    }
}

static bool take_key(struct app *app, const struct key *key)
{
    if (!app->binds_key) {
        return shared_move_cursor(app, key, ACTION_COUNT);
    }

    app->binds_key = false;
    if (options_bind(&app->options, (enum action)app->cursor, key->name)) {
        app_save_options(app);
    } else if (!key_is(key, "esc")) {
        dialog_message(&app->dialog, "That key is kept",
                       "Enter, Esc and ? keep their meaning. Choose another key.");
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
    {"esc", "Back", "Back", shared_open_options},
    {NULL},
};

const struct view view_keys = {draw, shortcuts, take_key};
