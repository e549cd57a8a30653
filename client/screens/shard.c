#include "client/screens/shard.h"

#include "base/text.h"
#include "client/ui/common.h"
#include "room/settings/room_settings.h"

const char *const shard_fixed_rows[FIXED_ROWS][2] = {
    {"Quick play", "a sea battle, right now"},
    {"Create a room", "submarines or tanks, your rules"}};

int shard_count_rows(const struct shard_screen *shard)
{
    return FIXED_ROWS + shard->rooms_count + shard->matches_count;
}

int shard_count_pages(const struct shard_screen *shard)
{
    return MAX((shard->room_total - 1) / ROOMS_PER_PAGE,
               (shard->watchable_total - 1) / MATCHES_PER_PAGE) +
           1;
}

static bool take_key(struct app *app, const struct key *key)
{
    const struct shard_screen *shard = &app->client->shard_screen;
    if (key_is(key, "left") || key_is(key, "right")) {
        int64_t first =
            (int64_t)shard->first_room + (key_is(key, "left") ? -ROOMS_PER_PAGE : ROOMS_PER_PAGE);
        if (first / ROOMS_PER_PAGE < shard_count_pages(shard) || first < shard->first_room) {
            client_request(app->client, MESSAGE_BROWSE, &(struct browse){(int32_t)MAX(first, 0)});
        }
        return true;
    }
    return common_move_cursor(app, key, shard_count_rows(shard));
}

static void quick_play(struct app *app)
{
    client_request(app->client, MESSAGE_QUICK_PLAY, NULL);
}

static void create_room(struct app *app, const char *name)
{
    client_open_room(app->client, name, false);
}

static void ask_room_name(struct app *app)
{
    char name[NAME_SIZE];
    TEXT_FORMAT(name, "%s's room", app->client->welcome.record.name);
    dialog_prompt(&app->dialog, "Create a room", "Name it. You choose its rules in the lobby.",
                  name, NAME_SIZE - 1, create_room);
}

static void choose(struct app *app)
{
    const struct shard_screen *shard = &app->client->shard_screen;
    if (app->nav.cursor == ROW_QUICK_PLAY) {
        quick_play(app);
    } else if (app->nav.cursor == ROW_CREATE) {
        ask_room_name(app);
    } else if (app->nav.cursor - FIXED_ROWS < shard->rooms_count) {
        app_enter_room(app, shard->rooms[app->nav.cursor - FIXED_ROWS].name, false);
    } else if (app->nav.cursor < shard_count_rows(shard)) {
        app_enter_room(app, shard->matches[app->nav.cursor - FIXED_ROWS - shard->rooms_count].name,
                       true);
    }
}

static void open_leaderboard(struct app *app)
{
    client_request(app->client, MESSAGE_ASK_LEADERBOARD, NULL);
    app->nav.page = SCREEN_LEADERBOARD;
}

static void open_replays(struct app *app)
{
    client_request(app->client, MESSAGE_ASK_REPLAYS, NULL);
    app->nav.page = SCREEN_REPLAYS;
}

static void watch_busiest(struct app *app)
{
    app_enter_room(app, "", true);
}

static void open_privacy(struct app *app)
{
    app->nav.page = SCREEN_PRIVACY;
}

static void link_key(struct app *app)
{
    if (app->client->welcome.claimed) {
        client_request(app->client, MESSAGE_ASK_CODE, NULL);
    } else {
        common_ask_code(app);
    }
}

/* The list may have shrunk under the cursor. */
static void prepare_frame(struct app *app)
{
    app->nav.cursor = MIN(app->nav.cursor, shard_count_rows(&app->client->shard_screen) - 1);
}

static const struct shortcut shortcuts[] = {
    {"up/down", NULL, "Move through the rooms"},
    {"left/right", NULL, "Turn the page of rooms"},
    {"enter", "Go", "Play, create, join or watch", choose},
    {"q", NULL, "Quick play", quick_play},
    {"c", NULL, "Create a room", ask_room_name},
    {"t", "Chat", "Write to everyone on this screen", common_begin_chat},
    {"d", NULL, "Delete one of your messages", common_delete_chat},
    {"l", "Leaders", "Leaderboard", open_leaderboard},
    {"r", "Replays", "Your recent matches", open_replays},
    {"w", NULL, "Watch the busiest match", watch_busiest},
    {"o", "Options", "Options and keys", common_open_options},
    {"p", "Privacy", "What is stored about you", open_privacy},
    {"k", NULL, "Link another key to your name, with a code", link_key},
    {"esc", "Leave", "Leave the shard", app_leave_shard},
    {NULL},
};

const struct screen_type screen_shard = {SCREEN_SHARD, shortcuts, take_key, .has_chat = true,
                                         .prepare_frame = prepare_frame};
