#include "client/screens/privacy.h"

#include "base/text.h"
#include "client/ui/common.h"

struct topic {
    const char *title;
    const char *text;
};

/* A summary of docs/privacy.md. With the contact, it just fits the smallest terminal. */
static const struct topic topics[] = {
    {"Your name", "with keys, visits, and if it is a program's."},
    {"Your results", "of each round, your shots, hits and rating. Anyone can see your profile."},
    {"Your choices", "of side, vehicle, options, friends, ignores."},
    {"Replays", "hold your name and orders, usually for 30 days. Any player can watch them."},
    {"Chat", "is stored only in a report, which keeps the last lines that its reporter saw."},
    {"Your address", "is in the host's log and in any ban on it, and is stored hashed or sealed."},
    {"Moderation", "keeps reports, and what was done to you."},
    {"How long", "Until you or an admin erase them. Reports and the hash usually go after 30 days, "
                 "and backups after 14."},
};

void privacy_follow(struct app *app)
{
    struct data_export *export = &app->client->answers.export;
    if (export->state != DATA_EXPORT_WHOLE) {
        return;
    }

    struct error error;
    struct path path;
    bool saved = app->host->save_export(app, export, &path, &error);
    dialog_message(&app->dialog, saved ? "Your data is in this file" : "Your data was not saved",
                   saved ? path.text : error.text);
    data_export_clear(export);
}

static void export_data(struct app *app)
{
    if (!app->host->is_remote || app->host->in_browser) {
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

/* After the topics come the operator's contact and, for an unclaimed name, how to get a copy. */
static void describe_row(const struct app *app, int index, struct page_row *row)
{
    const char *contact = app->client->welcome.shard.operator_contact;
    if (index < COUNT_OF(topics)) {
        TEXT_COPY(row->label, topics[index].title);
        row->paragraph = topics[index].text;
    } else if (index == COUNT_OF(topics)) {
        TEXT_COPY(row->label, "Contact");
        row->paragraph = contact[0] != '\0' ? contact : "The operator has given none.";
    } else {
        TEXT_COPY(row->label, "Your copy");
        row->paragraph = "Getting or erasing it needs a name that a key has claimed. Otherwise ask "
                         "the operator.";
    }
}

static void describe_page(const struct app *app, struct page *page)
{
    *page = (struct page){
        .kind = PAGE_TEXT,
        .title = "Privacy",
        .aside = app->client->welcome.shard.name,
        .caption = "What this shard keeps",
        .describe_row = describe_row,
        .row_count = COUNT_OF(topics) + (is_claimed(app) ? 1 : 2),
    };
}

static const struct shortcut shortcuts[] = {
    {"e", "Export", "Get a copy of everything", export_data, is_claimed},
    {"f", "Forget me", "Erase everything", ask_to_erase, is_claimed},
    {"esc", "Back", "Back", common_close_page},
    {NULL},
};

const struct screen_type screen_privacy = {SCREEN_PRIVACY, shortcuts,
                                           .describe_page = describe_page};
