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

    TEXT_COPY(row->label, record->name);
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
        .title = "Leaderboard",
        .aside = app->client->welcome.shard.name,
        .caption = "Ratings move only in rounds between people.",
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

static const struct shortcut shortcuts[] = {
    {"up/down", "Scroll", "Scroll"},
    {"enter", "Profile", "View that player's profile", open_profile, has_profile},
    {"esc", "Back", "Back", common_close_page},
    {NULL},
};

const struct screen_type screen_leaderboard = {SCREEN_LEADERBOARD, shortcuts, take_key,
                                               .describe_page = describe_page};
