#include "client/screens/war.h"

#include "base/text.h"
#include "client/model/war_region.h"
#include "client/model/war_words.h"
#include "client/ui/common.h"

bool war_screen_is_offered(const struct app *app)
{
    return war_is_on(app->client);
}

void war_screen_open(struct app *app)
{
    if (app->client->location == AT_SHARD_SCREEN || app->client->room.is_standing) {
        app->nav.page = SCREEN_WAR;
    } else {
        app->war.opens_on_leaving = true;
        common_leave_room(app, 0);
    }
}

int war_screen_chosen(const struct app *app)
{
    return CLAMP(app->nav.cursor, 0, app->client->war.view.regions_count - 1);
}

struct click war_screen_click(const struct app *app, int region)
{
    return (struct click){region == war_screen_chosen(app) ? "enter" : NULL, CURSOR_ROW, region};
}

static void enlist(struct app *app, int64_t side)
{
    war_join(app->client, app->war.wanted_region, (int)side, app->now_ms);
}

static void add_faction(struct app *app, int side)
{
    const struct war_view *view = &app->client->war.view;
    char label[CHOICE_SIZE];
    TEXT_FORMAT(label, "%s: %d fought this week%s", view->sides[side].name,
                view->sides[side].active, side == view->suggested_side ? " (suggested)" : "");
    dialog_add(&app->dialog, label, enlist, side);
}

static void ask_side(struct app *app)
{
    const struct client *client = app->client;
    char text[sizeof app->dialog.text] = "You fight for it for the whole season.";
    for (int side = 0; side < TEAM_SIDES; side++) {
        const struct faction *faction = &client->rules->factions[client->campaign->factions[side]];
        if (faction->motto[0] != '\0') {
            TEXT_APPEND(text, " %s: %s.", faction->name, faction->motto);
        }
    }

    dialog_choice(&app->dialog, "Pick your side", text);
    for (int side = 0; side < TEAM_SIDES; side++) {
        add_faction(app, side);
    }
    app->dialog.chosen = client->war.view.suggested_side;
}

static void fight(struct app *app, int region)
{
    app->war.wanted_region = region;
    if (war_own_side(app->client) == NO_SIDE) {
        ask_side(app);
    } else {
        enlist(app, war_own_side(app->client));
    }
}

static bool can_fight(const struct app *app)
{
    return app->client->location == AT_SHARD_SCREEN;
}

static void fight_for_chosen(struct app *app)
{
    if (app->client->war.view.regions[war_screen_chosen(app)].is_front) {
        fight(app, war_screen_chosen(app));
    } else {
        client_post_notice(app->client, REFUSAL_NOT_ON_FRONT, refusal_text(REFUSAL_NOT_ON_FRONT),
                           app->now_ms);
    }
}

static void fight_anywhere(struct app *app)
{
    fight(app, NO_REGION);
}

static bool take_key(struct app *app, const struct key *key)
{
    static const struct {
        const char *key;
        int right;
        int down;
    } arrows[] = {{"left", -1, 0}, {"right", 1, 0}, {"up", 0, -1}, {"down", 0, 1}};

    int chosen = war_screen_chosen(app);
    for (int i = 0; i < COUNT_OF(arrows); i++) {
        if (key_is(key, arrows[i].key)) {
            app->nav.cursor =
                war_region_toward(app->client->campaign, chosen, arrows[i].right, arrows[i].down);
            return true;
        }
    }

    bool is_tab = key_is(key, "tab") || key_is(key, "shift-tab");
    if (is_tab) {
        app->nav.cursor =
            war_region_next_on_front(app->client, chosen, key_is(key, "tab") ? 1 : -1);
    }
    return is_tab;
}

static const struct shortcut shortcuts[] = {
    {"arrows", NULL, "Choose a region"},
    {"enter", "Fight here", "Fight for the chosen region", fight_for_chosen, can_fight},
    {"tab", "Next", "Choose the next region on the front"},
    {"f", "Find a battle", "Find a battle, where the people are", fight_anywhere, can_fight},
    {"esc", "Back", "Back", common_close_page},
    {NULL},
};

const struct screen_type screen_war = {SCREEN_WAR, shortcuts, take_key};
