#include "client/screens/leaderboard.h"

#include "client/ui/common.h"
#include "room/settings/rank.h"

static bool take_key(struct app *app, const struct key *key)
{
    return common_move_cursor(app, key, app->client->answers.leaderboard.rows_count);
}

static void describe_row(const struct app *app, int index, struct page_row *row)
{
    const struct player_record *record = &app->client->answers.leaderboard.rows[index];
    const int64_t totals[] = {record->wins, record->frags, record->deaths, record->rounds};

    TEXT_COPY(row->label, name_label(record->name, record->program).text);
    TEXT_FORMAT(row->value, "(%s)", rank_name(record));
    TEXT_FORMAT(row->cells[0], "%.1f", (double)record->rating_hundredths / 100);
    page_row_set_numbers(row, 1, totals, COUNT_OF(totals));
    row->is_own = strcmp(record->name, app->client->welcome.record.name) == 0;
}

static void describe_page(const struct app *app, struct page *page)
{
    const struct client_answers *answers = &app->client->answers;
    *page = (struct page){
        .kind = PAGE_TABLE,
        .title = answers->leaderboard.programs ? "Leaderboard of programs" : "Leaderboard",
        .aside = app->client->welcome.shard.name,
        .caption = answers->leaderboard.programs ? "Programs are rated only against each other."
                                                 : "Ratings move only in rounds between people.",
        .row_key = "enter",
        .label_heading = answers->has_leaderboard ? "Player" : "Asking the shard...",
        .headings = {"Rating", "Wins", "Frags", "Deaths", "Rounds"},
        .column_count = 5,
        .is_ranked = answers->has_leaderboard,
        .describe_row = describe_row,
        .row_count = answers->leaderboard.rows_count,
    };
}

static bool has_profile(const struct app *app)
{
    return common_knows_people(app) &&
           app->nav.cursor < app->client->answers.leaderboard.rows_count;
}

static void open_profile(struct app *app)
{
    common_open_profile(app, app->client->answers.leaderboard.rows[app->nav.cursor].name);
}

static bool offers_programs(const struct app *app)
{
    return common_knows_people(app) && !app->client->answers.leaderboard.programs;
}

static bool offers_people(const struct app *app)
{
    return app->client->answers.leaderboard.programs;
}

static void ask_other_board(struct app *app)
{
    app->nav.cursor = 0;
    client_request(app->client, MESSAGE_ASK_LEADERBOARD,
                   &(struct ask_leaderboard){offers_programs(app)});
}

static const struct shortcut shortcuts[] = {
    {"up/down", "Scroll", "Scroll"},
    {"enter", "Profile", "View that player's profile", open_profile, has_profile},
    {"p", "Programs", "Show the programs' leaderboard", ask_other_board, offers_programs},
    {"p", "People", "Show people's leaderboard", ask_other_board, offers_people},
    {"esc", "Back", "Back", common_close_page},
    {NULL},
};

const struct screen_type screen_leaderboard = {SCREEN_LEADERBOARD, shortcuts, take_key,
                                               .describe_page = describe_page};
