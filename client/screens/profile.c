#include "client/screens/profile.h"

#include "client/screens/person_menu.h"
#include "client/screens/replays.h"
#include "client/ui/common.h"
#include "room/settings/rank.h"

enum {
    ASK_AGAIN_MS = 2000
};

/* NULL unless the shard has answered, and knows the name. */
static const struct player_profile *found(const struct app *app)
{
    const struct player_profile *profile = app->client->lookups.profile;
    return profile != NULL && profile->found ? profile : NULL;
}

void profile_follow(struct app *app)
{
    struct people_screen *people = &app->people;
    struct client *client = app->client;
    if (app->dialog.kind == DIALOG_NONE) {
        people->chosen = found(app) != NULL ? found(app)->person : (struct person_listing){0};
        if (found(app) != NULL) {
            TEXT_COPY(people->chosen.name, found(app)->record.name);
        }
    }

    /* It costs the shard's store some work, so it is asked for again only after an action. */
    social_ask_commands(client);
    if (app->now_ms >= people->refresh_ms) {
        people->refresh_ms = NEVER_MS;
        app->profile.asked_ms = app->now_ms;
        social_ask_player(client, app->profile.name);
    } else if (client->lookups.profile == NULL &&
               app->now_ms - app->profile.asked_ms >= ASK_AGAIN_MS) {
        people->refresh_ms = app->now_ms;
    }
}

/* NULL if there are none. */
static const struct replay_listing *chosen_match(const struct app *app)
{
    const struct player_profile *profile = found(app);
    return profile != NULL && app->nav.cursor < profile->matches_count
               ? &profile->matches[app->nav.cursor]
               : NULL;
}

/* A replay is drawn with what a live match needs. */
static bool is_busy(const struct app *app)
{
    return app->client->location == AT_MATCH || app->client->location == AT_WATCHING;
}

static bool can_play(const struct app *app)
{
    return chosen_match(app) != NULL && !chosen_match(app)->lacks_replay && !is_busy(app);
}

static void describe_match(const struct app *app, int index, struct page_row *row)
{
    replays_describe_listing(&found(app)->matches[index], row);
}

static const char *explain_replay(const struct app *app)
{
    if (can_play(app)) {
        return "Enter plays its replay.";
    }
    return is_busy(app) ? "Leave this match to watch a replay."
                        : "Its replay is gone, or on another shard.";
}

static void list_facts(struct profile_fact *facts, const struct player_profile *profile)
{
    const struct player_record *record = &profile->record;
    char since[CLOCK_TEXT_SIZE];
    clock_format(profile->first_seen, since);

    facts[0].label = "Rating";
    TEXT_FORMAT(facts[0].value, "%.1f", (double)record->rating_hundredths / 100);
    facts[1].label = "Rounds won";
    TEXT_FORMAT(facts[1].value, "%lld of %lld", (long long)record->wins, (long long)record->rounds);
    facts[2].label = "Frags";
    TEXT_FORMAT(facts[2].value, "%lld", (long long)record->frags);
    facts[3].label = "Deaths";
    TEXT_FORMAT(facts[3].value, "%lld", (long long)record->deaths);
    facts[4].label = "Favourite";
    TEXT_COPY(facts[4].value,
              profile->favourite_vehicle[0] != '\0' ? profile->favourite_vehicle : "none yet");
    facts[5].label = "Here since";
    TEXT_FORMAT(facts[5].value, "%.10s", since);
}

void profile_describe(const struct app *app, struct profile_view *view)
{
    const struct player_profile *profile = found(app);
    *view = (struct profile_view){0};
    TEXT_COPY(view->name,
              name_label(app->profile.name, profile != NULL && profile->record.program).text);
    if (profile == NULL) {
        view->empty_text = app->client->lookups.profile != NULL ? "No player has that name."
                                                                : "Asking the shard...";
        return;
    }

    struct person_row row = person_row_of(&profile->person);
    if (strcmp(profile->record.name, app->client->welcome.record.name) == 0) {
        TEXT_COPY(view->aside, "Your profile");
    } else {
        TEXT_FORMAT(view->aside, "%s%s%s", row.tie, row.tie[0] != '\0' ? ", " : "", row.place);
    }

    view->rank =
        profile->record.provisional ? "Provisional, no rank yet" : rank_name(&profile->record);
    list_facts(view->facts, profile);
    rating_chart_build(&view->chart, profile);

    replays_describe_table(app, &view->matches);
    view->matches.empty_text = "A match appears here once it has ended.";
    view->matches.caption = explain_replay(app);
    view->matches.describe_row = describe_match;
    view->matches.row_count = profile->matches_count;
}

static bool take_key(struct app *app, const struct key *key)
{
    return common_move_cursor(app, key, found(app) != NULL ? found(app)->matches_count : 0);
}

static void play(struct app *app)
{
    replay_fetch_begin(&app->client->answers.replay_fetch, &chosen_match(app)->id);
}

static void go_back(struct app *app)
{
    replay_fetch_clear(&app->client->answers.replay_fetch);
    TEXT_COPY(app->people.chosen.name, app->profile.name);
    app->people.refresh_ms = 0;
    app->nav.page = app->profile.opened_from;
}

static const struct shortcut shortcuts[] = {
    {"up/down", NULL, "Choose a match"},
    {"enter", "Replay", "Play its replay", play, can_play},
    {"a", "More", "All that you can do, such as ignore or report", person_menu_open,
     person_menu_has_choices},
    {"/", NULL, "A command; Tab completes", common_begin_command},
    {"esc", "Back", "Back", go_back},
    {NULL},
};

const struct screen_type screen_profile = {SCREEN_PROFILE, shortcuts, take_key, .has_chat = true,
                                           .shared_shortcuts = person_menu_shortcuts};
