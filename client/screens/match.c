#include "client/screens/match.h"

#include "base/text.h"
#include "client/match/news.h"
#include "client/model/scoreboard.h"
#include "client/model/war_battle.h"
#include "client/screens/match_menu.h"
#include "client/screens/tips.h"
#include "client/ui/common.h"
#include "client/ui/reply.h"
#include "room/settings/room_settings.h"

enum {
    CAUSE_SHOWN_MS = 6000,
    CHAT_SHOWN_MS = 9000,
    CHAT_LINES_SHOWN = 3,
    NEWS_SHOWN_MS = 3500,
    SCROLL_ROWS = 5,
};

static bool is_fresh(const struct app *app, const struct feed_line *line)
{
    return line->text[0] != '\0' && app->now_ms - line->at_ms < NEWS_SHOWN_MS;
}

static struct banner banner_of(enum tone tone, const char *text)
{
    struct banner banner = {tone};
    TEXT_COPY(banner.text, text);
    return banner;
}

static bool tells_cause(const struct app *app)
{
    return app_shows(app, SCREEN_MATCH) && war_room_region(app->client) != NO_REGION &&
           app->now_ms - app->client->play->began_ms < CAUSE_SHOWN_MS;
}

int match_banners(const struct app *app, struct banner banners[MAX_BANNERS])
{
    const struct play *play = app_play(app);
    const struct scene *scene = &app->match.scene;
    const struct world *world = scene->world;
    int count = 0;
    if (is_fresh(app, &play->round_verdict)) {
        banners[count++] = banner_of(play->round_verdict.tone == FEED_GOOD ? TONE_GOOD : TONE_PLAIN,
                                     play->round_verdict.text);
    } else if (is_fresh(app, &play->own_fate)) {
        banners[count++] =
            banner_of(play->own_fate.tone == FEED_GOOD ? TONE_GOOD : TONE_BAD, play->own_fate.text);
    } else if (tells_cause(app)) {
        banners[count++] = war_battle_cause(app->client);
    }

    char text[64];
    int seconds = scene_seconds_until(world, world->phase_ends_tick);
    float to_land = scene->seconds_to_land;
    bool is_playing = scene->own != NULL && !play->prediction.only_watches;
    if (app_shows(app, SCREEN_MATCH) && app->client->room.paused) {
        banners[count++] =
            banner_of(TONE_OWN, match_menu_awaits_others(app) ? "Waiting for the others"
                                                              : "Paused. P goes on");
    } else if (is_playing && scene->own->vehicle->state == VEHICLE_WRECKED &&
               mode_get(play->settings.mode)->respawns) {
        TEXT_FORMAT(text, "Back in %d",
                    MAX(scene_seconds_until(world, scene->own->vehicle->returns_tick), 1));
        banners[count++] = banner_of(TONE_OWN, text);
    } else if (world->phase == PHASE_FREEZE) {
        TEXT_FORMAT(text, "Round %d starts in %d", world->round, seconds);
        banners[count++] = banner_of(TONE_OWN, text);
    } else if (is_playing && to_land >= 0 && !scene->own->shielded) {
        banners[count++] = to_land < 1 ? banner_of(TONE_BAD, "!! LAND AHEAD !!")
                                       : banner_of(TONE_WAITING, "LAND AHEAD");
    } else if (world->phase == PHASE_AFTERMATH) {
        TEXT_FORMAT(text, "The round ends in %d", seconds);
        banners[count++] = banner_of(TONE_PLAIN, text);
    }
    return count;
}

bool match_list_chat(const struct app *app, struct chat *shown)
{
    if (!app_has_chat(app)) {
        return false;
    }

    const struct chat *chat = &app->client->chat;
    bool reading = app->chat.is_typing || app->chat.scroll > 0;
    int first = reading ? 0 : MAX(chat->count - CHAT_LINES_SHOWN, 0);
    while (!reading && first < chat->count && chat->lines[first]->id <= app->match.lobby_chat_id) {
        first++;
    }
    reply_list_chat(app, first, shown);
    return shown->count > 0 && (reading || app->now_ms - app->client->chat_ms < CHAT_SHOWN_MS);
}

bool match_has_fog(const struct app *app)
{
    const struct prediction *prediction = &app_play(app)->prediction;
    return options_limit_sight(&prediction->arena.options) && app->match.scene.own != NULL &&
           !prediction->only_watches;
}

bool match_find_cursor(const struct app *app, struct spot *at)
{
    const struct prediction *prediction = &app_play(app)->prediction;
    bool has_one = cursor_is_in_use(prediction);
    if (has_one) {
        *at = spot_of(cursor_place(&app->match.helm.cursor, prediction));
    }
    return has_one;
}

/* A tank is near by default, unless the player is there to look far. */
enum zoom match_zoom(const struct app *app)
{
    const struct play *play = app_play(app);
    if (app->match.scene.own == NULL) {
        return ZOOM_MAP;
    }

    bool is_on_land = play->settings.theatre == THEATRE_LAND;
    int usual = is_on_land && !cursor_is_in_use(&play->prediction) ? ZOOM_NEAR : ZOOM_FAR;

    /* The classic sea is all in view already. */
    int levels = is_on_land || play->settings.large_ocean ? ZOOM_COUNT : ZOOM_MAP;
    return (enum zoom)((usual + app->zoom_steps[is_on_land]) % levels);
}

void match_change_zoom(struct app *app)
{
    int *steps = &app->zoom_steps[app_play(app)->settings.theatre == THEATRE_LAND];
    *steps = (*steps + 1) % (ZOOM_COUNT * ZOOM_MAP);
}

void match_toggle_scores(struct app *app)
{
    app->match.shows_scores = !app->match.shows_scores;
    app->nav.cursor = scoreboard_own_row(app_play(app));
}

bool match_scroll_scores(struct app *app, const struct key *key)
{
    bool scrolls =
        match_shows_scoreboard(app) && (key_is(key, "page-up") || key_is(key, "page-down"));
    if (scrolls && key->stroke != STROKE_UP) {
        int row = app->nav.cursor + (key_is(key, "page-up") ? -SCROLL_ROWS : SCROLL_ROWS);
        app->nav.cursor = CLAMP(row, 0, MAX(scoreboard_count_players(app_play(app)) - 1, 0));
    }
    return scrolls;
}

bool match_shows_scoreboard(const struct app *app)
{
    const struct play *play = app_play(app);
    return app->match.shows_scores || (play->is_over && play->prediction.only_watches);
}

void match_prepare_frame(struct app *app)
{
    struct match_screen *match = &app->match;
    struct play *play = app_mutable_play(app);
    if (app_shows(app, SCREEN_MATCH) && app->client->room.paused && match->has_picture) {
        return;
    }

    match->has_picture = scene_update(&match->scene, play, app->now_ms);
    if (!match->has_picture) {
        return;
    }

    effects_update(&match->effects, &match->scene, play);
    news_of_zones(play, app->now_ms);
    if (match_has_fog(app)) {
        fog_update(&match->fog, &match->scene, &play->prediction.arena);
    }
    if (app_shows(app, SCREEN_MATCH)) {
        tips_note_goal(app);
    }
}

/* Returns whether it was one of those that the helm has nothing to do with. */
static bool take_view_action(struct app *app, enum action action, bool is_press)
{
    bool is_seat = action >= ACTION_SEAT_1 && action <= ACTION_SEAT_4;
    if (is_press && is_seat) {
        client_change_seat(app->client, (int)action - ACTION_SEAT_1, app->now_ms);
        app->tips.has_changed_seats = true;
    } else if (is_press && action == ACTION_SCOREBOARD) {
        match_toggle_scores(app);
    } else if (is_press && action == ACTION_ZOOM) {
        match_change_zoom(app);
        tips_note_action(app, action);
    }
    return is_seat || action == ACTION_SCOREBOARD || action == ACTION_ZOOM;
}

/* Whether it moves what the mouse would. */
static bool takes_over_aim(const struct scene *scene, enum action action)
{
    bool drives = scene->own == NULL || scene->own->preset->seats[scene->seat].drives;
    bool is_arrow = action <= ACTION_HARD_RIGHT && action != ACTION_STOP;
    return (action >= ACTION_TURRET_LEFT && action <= ACTION_TURRET_AHEAD) || (is_arrow && !drives);
}

static bool take_key(struct app *app, const struct key *key)
{
    struct match_screen *match = &app->match;
    struct prediction *prediction = &app->client->play->prediction;
    if (key->kind == KEY_KIND_UNFOCUSED) {
        helm_release_all(&match->helm, prediction, app->now_ms);
        return true;
    }

    /* Shift may have changed between a key's press and its release. */
    if (key->stroke == STROKE_UP && strncmp(key->name, "shift-", 6) == 0 &&
        options_action_for(&app->options, key->name + 6) != ACTION_NONE) {
        helm_stroke(&match->helm, prediction, options_action_for(&app->options, key->name + 6),
                    STROKE_UP, app->now_ms);
    }

    enum action action = options_action_for(&app->options, key->name);
    if (action == ACTION_NONE) {
        return match_scroll_scores(app, key);
    }
    if (take_view_action(app, action, key->stroke == STROKE_TAP || key->stroke == STROKE_DOWN) ||
        app->client->room.paused) {
        return true;
    }

    if (takes_over_aim(&match->scene, action)) {
        match->follows_mouse = false;
    }
    if (helm_stroke(&match->helm, prediction, action, key->stroke, app->now_ms)) {
        tips_note_action(app, action);
    }
    return true;
}

static bool has_teams(const struct app *app)
{
    return app->client->play->settings.teams;
}

static bool has_crews(const struct app *app)
{
    return room_has_crews(&app->client->play->settings);
}

static bool has_friends(const struct app *app)
{
    return has_teams(app) || has_crews(app);
}

static void chat_to_team(struct app *app)
{
    common_begin_chat(app);
    app->chat.channel = CHAT_TEAM;
}

static void chat_to_crew(struct app *app)
{
    common_begin_chat(app);
    app->chat.channel = CHAT_CREW;
}

static void call_out(struct app *app, int64_t index)
{
    client_request(app->client, MESSAGE_CALL_OUT, &(struct call_out){(int32_t)index});
}

static void open_callouts(struct app *app)
{
    const struct ruleset *rules = app->client->rules;
    dialog_choice(&app->dialog, "Call out", "");
    for (int i = 0; i < rules->callout_count; i++) {
        dialog_add(&app->dialog, rules->callouts[i].text, call_out, i);
    }
}

static const struct shortcut shortcuts[] = {
    {"enter", "Chat", "Chat", common_begin_chat},
    {"t", "Team", "Team chat", chat_to_team, has_teams},
    {"g", NULL, "Crew chat", chat_to_crew, has_crews},
    {"c", "Call out", "Call out", open_callouts, has_friends},
    {"f", "Friend", "Join a friend's crew", match_menu_choose_crew, match_menu_can_change_crew},
    {"p", "Pause", "Pause, or go on", match_menu_toggle_pause, match_menu_can_pause},
    {"esc", "Menu", "Menu, or leave", match_menu_open},
    COMMON_SOCIAL_SHORTCUTS,
    {NULL},
};

const struct screen_type screen_match = {SCREEN_MATCH,     shortcuts,
                                         take_key,         .frame_ms = 33,
                                         .has_chat = true, .prepare_frame = match_prepare_frame};
