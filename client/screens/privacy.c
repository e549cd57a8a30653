/* What the shard stores about the player, and how to get or erase it. */
#include "client/privacy.h"
#include "base/text.h"
#include "client/screens/screens.h"

void privacy_follow(struct app *app)
{
    struct data_export *export = &app->client->answers.export;
    if (export->state != DATA_EXPORT_WHOLE) {
        return;
    }

    struct error error;
    struct path path;
    bool saved = data_export_save(export, &path, &error);
    dialog_message(&app->dialog, saved ? "Your data is in this file" : "Your data was not saved",
                   saved ? path.text : error.text);
    data_export_clear(export);
}

static void export_data(struct app *app)
{
    if (app->launch->ssh_login == NULL) {
        data_export_begin(&app->client->answers.export);
        return;
    }

    dialog_message(&app->dialog, "Get your data",
                   "On your own machine, run your usual ssh command with this after it: export "
                   "--json > my-data.json");
}

static void erase_if_named(struct app *app, const char *typed)
{
    char folded[NAME_KEY_SIZE];
    char own[NAME_KEY_SIZE];
    if (name_fold(folded, typed) && name_fold(own, app->client->welcome.record.name) &&
        strcmp(folded, own) == 0) {
        client_request(app->client, MESSAGE_FORGET_ME, NULL);
    } else {
        dialog_message(&app->dialog, "Nothing was erased", "That was not your name.");
    }
}

static void ask_to_erase(struct app *app)
{
    dialog_prompt(&app->dialog, "Erase everything",
                  "Your name, keys, results and rating go for good, and anyone can then take the "
                  "name. Type your name to do that.",
                  "", NAME_SIZE - 1, erase_if_named);
}

static bool is_claimed(const struct app *app)
{
    return app->client->welcome.claimed;
}

static const struct shortcut shortcuts[] = {
    {"e", "Export", "Get a copy of everything", export_data, is_claimed},
    {"f", "Forget me", "Erase everything", ask_to_erase, is_claimed},
    {"esc", "Back", "Back", common_close_page},
    {NULL},
};

const struct view view_privacy = {VIEW_PRIVACY, shortcuts};
