#include "client/screens/shard.h"

#include "base/text.h"
#include "client/screens/alert.h"
#include "client/screens/war.h"
#include "client/ui/common.h"
#include "room/settings/room_settings.h"

enum {
    LIVELY_MS = 20000,
    STRAY_ESC_MS = 2000,
};

static int count_players(const struct shard_screen *shard, enum playlist playlist)
{
    for (int i = 0; i < shard->playlists_count; i++) {
        if (shard->playlists[i].playlist == (int32_t)playlist) {
            return shard->playlists[i].players;
        }
    }
    return 0;
}

int shard_list_playlists(const struct app *app, struct playlist_card cards[PLAYLIST_COUNT])
{
    int count = 0;
    for (enum playlist playlist = PLAYLIST_HUNT; playlist < PLAYLIST_COUNT; playlist++) {
        if (!client_offers(app->client, playlist)) {
            continue;
        }

        struct playlist_card *card = &cards[count++];
        *card = (struct playlist_card){playlist,
                                       playlist_get(playlist)->title,
                                       playlist_get(playlist)->blurb,
                                       {(char)('0' + playlist)},
                                       count_players(&app->client->shard_screen, playlist),
                                       "Bots are ready"};
        if (card->players > 0) {
            TEXT_FORMAT(card->crowd, "%d playing", card->players);
        }
    }
    return count;
}

int shard_count_cards(const struct app *app)
{
    struct playlist_card cards[PLAYLIST_COUNT];
    int count = shard_list_playlists(app, cards);
    return app->host->in_window && war_screen_is_offered(app) ? count + 1 : count;
}

int shard_count_listed(const struct shard_screen *shard)
{
    return shard->rooms_count + shard->matches_count;
}

int64_t shard_picture_ms(const struct app *app)
{
    return app->options.waves ? MIN(app->now_ms, app->nav.touched_ms + LIVELY_MS) : 0;
}

static bool is_still(const struct app *app)
{
    return shard_picture_ms(app) != app->now_ms;
}

int shard_count_pages(const struct shard_screen *shard)
{
    return MAX((shard->room_total - 1) / ROOMS_PER_PAGE,
               (shard->watchable_total - 1) / MATCHES_PER_PAGE) +
           1;
}

/* Until the player moves it, the cursor is where the people are, or else on Brawl. The list may
 * also have shrunk under it. */
static void prepare_frame(struct app *app)
{
    struct playlist_card cards[PLAYLIST_COUNT];
    int count = shard_list_playlists(app, cards);
    int best = 0;
    for (int i = 0; i < count; i++) {
        if (cards[i].players > cards[best].players ||
            (cards[i].players == cards[best].players && cards[i].playlist == PLAYLIST_BRAWL)) {
            best = i;
        }
    }

    int last = shard_count_cards(app) + shard_count_listed(&app->client->shard_screen);
    app->nav.cursor = app->nav.has_moved ? MIN(app->nav.cursor, last) : best;
}

static void turn_page(struct app *app, int way)
{
    const struct shard_screen *shard = &app->client->shard_screen;
    int64_t first = shard->first_room + (int64_t)way * ROOMS_PER_PAGE;
    if (first / ROOMS_PER_PAGE < shard_count_pages(shard) || way < 0) {
        client_request(app->client, MESSAGE_BROWSE, &(struct browse){(int32_t)MAX(first, 0)});
    }
}

/* The playlists lie side by side, above the list. */
static bool take_key(struct app *app, const struct key *key)
{
    struct playlist_card cards[PLAYLIST_COUNT];
    int playlists = shard_list_playlists(app, cards);
    int count = shard_count_cards(app);
    int *cursor = &app->nav.cursor;
    int way = key_is(key, "left") ? -1 : 1;
    prepare_frame(app);

    if (key->character >= '1' && key->character < (uint32_t)('1' + playlists)) {
        client_play(app->client, cards[key->character - '1'].playlist, app->now_ms);
    } else if (key_is(key, "left") || key_is(key, "right")) {
        if (*cursor < count) {
            *cursor = (*cursor + way + count) % count;
        } else {
            turn_page(app, way);
        }
    } else if (*cursor < count && key_is(key, "down")) {
        *cursor = count;
    } else if (*cursor <= count && key_is(key, "up")) {
        app->nav.has_moved = false;
        return true;
    } else {
        return common_move_cursor(app, key,
                                  count + 1 + shard_count_listed(&app->client->shard_screen));
    }

    app->nav.has_moved = true;
    return true;
}

static void hunt(struct app *app)
{
    client_play(app->client, PLAYLIST_HUNT, app->now_ms);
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

/* False unless the cursor is on a room or a match. */
static bool find_chosen(const struct app *app, struct listing_row *row)
{
    int index = app->nav.cursor - shard_count_cards(app) - 1;
    bool is_listed = index >= 0 && index < shard_count_listed(&app->client->shard_screen);
    if (is_listed) {
        *row = listing_get_row(&app->client->shard_screen, index);
    }
    return is_listed;
}

static void choose(struct app *app)
{
    struct playlist_card cards[PLAYLIST_COUNT];
    struct listing_row row;
    if (app->nav.cursor < shard_list_playlists(app, cards)) {
        client_play(app->client, cards[app->nav.cursor].playlist, app->now_ms);
    } else if (app->nav.cursor < shard_count_cards(app)) {
        war_screen_open(app);
    } else if (find_chosen(app, &row)) {
        app_enter_room(app, row.name, !row.is_joined);
    } else {
        ask_room_name(app);
    }
}

static void open_leaderboard(struct app *app)
{
    client_request(app->client, MESSAGE_ASK_LEADERBOARD,
                   &(struct ask_leaderboard){app->client->welcome.record.program});
    app->nav.page = SCREEN_LEADERBOARD;
}

static void open_replays(struct app *app)
{
    client_request(app->client, MESSAGE_ASK_REPLAYS, NULL);
    app->nav.page = SCREEN_REPLAYS;
}

static void watch(struct app *app)
{
    struct listing_row row;
    app_enter_room(app, find_chosen(app, &row) && row.is_running ? row.name : "", true);
}

static void open_privacy(struct app *app)
{
    app->nav.page = SCREEN_PRIVACY;
}

static void open_own_profile(struct app *app)
{
    common_open_profile(app, app->client->welcome.record.name);
}

static void link_key(struct app *app)
{
    if (app->client->welcome.claimed) {
        client_request(app->client, MESSAGE_ASK_CODE, NULL);
    } else {
        common_ask_code(app);
    }
}

static void leave_now(struct app *app, int64_t unused)
{
    (void)unused;
    app_leave_shard(app);
}

/* Esc also backs out of every page, so one too many would hang up. So would one that is meant to
 * close a notice. */
static void leave(struct app *app)
{
    char scratch[NOTICE_SIZE];
    bool follows_another = app->nav.esc_ms != 0 && app->now_ms - app->nav.esc_ms < STRAY_ESC_MS;
    if (!app->host->is_remote || (!follows_another && alert_text(app, scratch) == NULL)) {
        app_leave_shard(app);
        return;
    }

    dialog_choice(&app->dialog, "Leave the shard", "This closes your connection.");
    dialog_add(&app->dialog, "Leave", leave_now, 0);
    dialog_add(&app->dialog, "Stay", NULL, 0);
}

static const struct shortcut shortcuts[] = {
    {"up/down", NULL, "Move through the rooms"},
    {"left/right", NULL, "Choose a playlist, or turn the page of rooms"},
    {"enter", "Play", "Play, create, join or watch", choose},
    {"1-3", NULL, "Play that playlist"},
    {"m", NULL, "The war's map: pick a region to fight for", war_screen_open,
     war_screen_is_offered},
    {"q", NULL, NULL, hunt}, /* the first release's key for what is now 1 */
    {"c", NULL, "Create a room", ask_room_name},
    {"t", "Chat", "Chat with everyone on this screen", common_begin_chat},
    {"d", NULL, "Delete one of your messages", common_delete_chat},
    {"l", "Leaderboard", "Leaderboard", open_leaderboard},
    {"r", "Replays", "Replays of your matches", open_replays},
    {"v", NULL, "Your profile", open_own_profile, common_knows_people},
    {"w", NULL, "Watch the chosen match, or the busiest", watch},
    {"o", "Options", "Options", common_open_options},
    {"p", "Privacy", "Privacy: what is stored about you", open_privacy},
    {"k", NULL, "Link another key to your name, with a code", link_key},
    {"esc", "Leave", "Leave the shard", leave},
    COMMON_SOCIAL_SHORTCUTS,
    {NULL},
};

const struct screen_type screen_shard = {SCREEN_SHARD,
                                         shortcuts,
                                         take_key,
                                         .has_chat = true,
                                         .prepare_frame = prepare_frame,
                                         .frame_ms = 200,
                                         .is_still = is_still};
