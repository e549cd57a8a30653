/* The shard's best players. */
#include "client/screens/screens.h"

static bool take_key(struct app *app, const struct key *key)
{
    return common_move_cursor(app, key, app->client->answers.leaderboard.rows_count);
}

static const struct shortcut shortcuts[] = {
    {"up/down", "Scroll", "Scroll"},
    {"esc", "Back", "Back", common_close_page},
    {NULL},
};

const struct view view_leaderboard = {VIEW_LEADERBOARD, shortcuts, take_key};
