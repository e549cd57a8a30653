#include "client/screens/connect.h"

#include "base/text.h"
#include "client/ui/common.h"

static bool has_failed(const struct app *app)
{
    return app->client->stage == CLIENT_CLOSED;
}

static bool code_may_help(const struct app *app)
{
    enum refusal refusal = app->client->farewell;
    return refusal == REFUSAL_NAME_CLAIMED || refusal == REFUSAL_NAME_IN_USE_CLAIMED ||
           refusal == REFUSAL_NAME_IN_USE || refusal == REFUSAL_CODE_WRONG ||
           refusal == REFUSAL_INVITE_ONLY;
}

void connect_describe(const struct app *app, struct caption *caption)
{
    const struct client *client = app->client;
    *caption = (struct caption){0};
    if (has_failed(app)) {
        TEXT_FORMAT(caption->title,
                    client->logins > 0 ? "%s is disconnected" : "Can't log in as %s",
                    app->login.name);
        /* A browser's player has no address to check. */
        bool is_down = app->host->in_browser && client->farewell == REFUSAL_NOT_ANSWERING;
        TEXT_COPY(caption->text, is_down ? "The shard is not answering. Try again in a few minutes."
                                         : client->farewell_text);
        return;
    }

    if (client->fetch.download != NULL) {
        caption->has_progress = true;
        caption->progress = download_progress(client->fetch.download);
    }
    if (client->fetch.state == ASSET_FETCH_RUNNING || client->fetch.state == ASSET_FETCH_WAITING) {
        TEXT_COPY(caption->text, "Fetching the shard's assets...");
    } else {
        TEXT_FORMAT(caption->text, "Connecting to %s as %s...", app->login.address,
                    app->login.name);
    }
}

void connect_follow(struct app *app)
{
    struct app_login *login = &app->login;
    enum refusal refusal = app->client->farewell;
    if (!has_failed(app) || login->has_seen_refusal) {
        return;
    }

    login->has_seen_refusal = true;
    login->needs_invitation = login->needs_invitation || refusal == REFUSAL_INVITE_ONLY;
    if (refusal == REFUSAL_NAME_RESERVED) {
        common_ask_name(app, app->client->farewell_text);
    } else if (refusal == REFUSAL_INVITE_ONLY ||
               (refusal == REFUSAL_CODE_WRONG && login->needs_invitation)) {
        common_ask_code(app);
    }
}

/* A code that the shard has not turned down is still good. */
static void retry(struct app *app)
{
    if (!code_may_help(app)) {
        TEXT_COPY(app->login.code, app->client->config.code);
    }
    app_connect(app, app->login.address, app->login.intent);
}

static bool lacks_assets(const struct app *app)
{
    return app->client->farewell == REFUSAL_ASSETS_DIFFER;
}

static void download(struct app *app)
{
    app->login.fetches_assets = true;
    retry(app);
}

static void change_name(struct app *app)
{
    common_ask_name(app, name_rule);
}

static const struct shortcut shortcuts[] = {
    {"d", "Download them", "Download the shard's assets into your cache", download, lacks_assets},
    {"enter", "Try again", "Try again", retry, has_failed},
    {"n", "Another name", "Log in under another name", change_name, has_failed},
    {"c", "Enter a code", "Enter an invitation or link code for this name", common_ask_code,
     code_may_help},
    {"esc", "Leave", "Leave", app_leave_shard},
    {NULL},
};

const struct screen_type screen_connect = {SCREEN_CONNECT, shortcuts};
