/* The keys of the present screen, from the same tables that act on them. */
#include "client/ui/screens/screens.h"
#include "proto/room_settings.h"

static void add(struct help *help, const char *key, const char *words)
{
    help->keys[help->count] = key;
    help->words[help->count++] = words;
}

void help_gather(const struct app *app, struct help *help)
{
    for (int i = 0; i < ACTION_COUNT && app->view == &view_match; i++) {
        bool is_seat = i >= ACTION_SEAT_1 && i <= ACTION_SEAT_4;
        if (!is_seat || room_has_crews(&app->client->play->settings)) {
            add(help, app->options.keys[i], actions[i].help);
        }
    }
    for (const struct shortcut *shortcut = app->view->shortcuts; shortcut->key != NULL;
         shortcut++) {
        if (shortcut->applies == NULL || shortcut->applies(app)) {
            add(help, shortcut->key, shortcut->help);
        }
    }
    if (app->view->has_chat) {
        add(help, "page-up", "Older chat");
    }
    add(help, "ctrl-c", "Quit at once");
}
