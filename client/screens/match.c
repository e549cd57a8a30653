#include "client/screens/match.h"

#include "base/text.h"
#include "client/screens/tips.h"
#include "client/ui/common.h"
#include "room/settings/room_settings.h"
#include "room/sim/sight.h"

enum {
    CHAT_SHOWN_MS = 9000,
    CHAT_LINES_SHOWN = 3,
    NEWS_SHOWN_MS = 3500,
    /* The own vehicle is pointed out for this long after the player first sees it. */
    INTRODUCTION_MS = 3000
};

static bool is_fresh(const struct app *app, const struct feed_line *line)
{
    return line->text[0] != '\0' && app->now_ms - line->at_ms < NEWS_SHOWN_MS;
}

const char *match_label(const struct app *app, const struct scene_vehicle *seen)
{
    const struct play *play = app_play(app);
    const struct scene *scene = &app->match.scene;
    bool frozen = scene->world->phase == PHASE_FREEZE;
    if (seen->vehicle->state != VEHICLE_ALIVE) {
        return NULL;
    }
    if (!play->prediction.only_watches && seen == scene->own &&
        (frozen || seen->shielded || app->now_ms - play->began_ms < INTRODUCTION_MS)) {
        return " YOU ";
    }
    return frozen || play->prediction.only_watches ? play_vehicle_name(play, seen->vehicle) : NULL;
}

static struct banner banner_of(enum tone tone, const char *text)
{
    struct banner banner = {tone};
    TEXT_COPY(banner.text, text);
    return banner;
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
        banners[count++] = banner_of(TONE_BAD, play->own_fate.text);
    }

    char text[64];
    int seconds = scene_seconds_until(world, world->phase_ends_tick);
    float to_land = scene->seconds_to_land;
    if (world->phase == PHASE_FREEZE) {
        TEXT_FORMAT(text, "Round %d starts in %d", world->round, seconds);
        banners[count++] = banner_of(TONE_OWN, text);
    } else if (scene->own != NULL && !play->prediction.only_watches && to_land >= 0 &&
               !scene->own->shielded) {
        banners[count++] = to_land < 1 ? banner_of(TONE_BAD, "!! LAND AHEAD !!")
                                       : banner_of(TONE_WAITING, "LAND AHEAD");
    } else if (world->phase == PHASE_AFTERMATH) {
        TEXT_FORMAT(text, "The round ends in %d", seconds);
        banners[count++] = banner_of(TONE_PLAIN, text);
    }
    return count;
}

bool match_shows_chat(const struct app *app, int *first)
{
    if (app_play(app)->prediction.only_watches) {
        return false;
    }

    const struct chat *chat = &app->client->chat;
    bool reading = app->chat.is_typing || app->chat.scroll > 0;
    *first = reading ? 0 : MAX(chat->count - CHAT_LINES_SHOWN, 0);
    while (!reading && *first < chat->count &&
           chat->lines[*first]->id <= app->match.lobby_chat_id) {
        ++*first;
    }
    return reading || app->now_ms - app->client->chat_ms < CHAT_SHOWN_MS;
}

bool match_has_fog(const struct app *app)
{
    const struct prediction *prediction = &app_play(app)->prediction;
    return options_limit_sight(&prediction->arena.options) && app->match.scene.own != NULL &&
           !prediction->only_watches;
}

/* As on the shard, a wreck's crew still looks out of it. */
bool match_sees(const struct app *app, struct point point)
{
    const struct scene *scene = &app->match.scene;
    for (const struct scene_vehicle *seen = scene->vehicles;
         seen < scene->vehicles + scene->world->vehicle_count; seen++) {
        if (seen->allegiance != ALLEGIANCE_ENEMY && seen->vehicle->state != VEHICLE_ABSENT &&
            sight_reaches(&app_play(app)->prediction.arena, seen->vehicle, point)) {
            return true;
        }
    }
    return false;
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
    match->has_picture = scene_update(&match->scene, &play->prediction, app->now_ms);
    if (match->has_picture) {
        effects_update(&match->effects, &match->scene, play);
    }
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
    if (action >= ACTION_SEAT_1 && action <= ACTION_SEAT_4) {
        if (key->stroke == STROKE_TAP || key->stroke == STROKE_DOWN) {
            client_change_seat(app->client, (int)action - ACTION_SEAT_1, app->now_ms);
            app->tips.has_changed_seats = true;
        }
    } else if (action == ACTION_SCOREBOARD) {
        if (key->stroke == STROKE_TAP || key->stroke == STROKE_DOWN) {
            match->shows_scores = !match->shows_scores;
        }
    } else if (action != ACTION_NONE &&
               helm_stroke(&match->helm, prediction, action, key->stroke, app->now_ms)) {
        tips_note_action(app, action);
    }
    return action != ACTION_NONE;
}

static void end_match(struct app *app, int64_t unused)
{
    (void)unused;
    client_request(app->client, MESSAGE_END_MATCH, NULL);
}

static void open_options(struct app *app, int64_t unused)
{
    (void)unused;
    common_open_options(app);
}

static void delete_chat(struct app *app, int64_t unused)
{
    (void)unused;
    common_delete_chat(app);
}

static void open_menu(struct app *app)
{
    if (app->match.shows_scores) {
        app->match.shows_scores = false;
        return;
    }

    bool closes = common_leaving_closes_room(app);
    dialog_choice(&app->dialog, "Menu", "The match goes on while you are here.");
    dialog_add(&app->dialog, "Back to the match", NULL, 0);
    dialog_add(&app->dialog, closes ? "Leave the match, which closes the room" : "Leave the match",
               common_leave_room, 0);
    if (common_owns_room(app)) {
        dialog_add(&app->dialog, "End the match for everyone", end_match, 0);
    }
    dialog_add(&app->dialog, "Options and keys", open_options, 0);
    dialog_add(&app->dialog, "Delete one of your messages", delete_chat, 0);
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
    {"g", "Crew", "Crew chat", chat_to_crew, has_crews},
    {"c", "Call out", "Call out", open_callouts, has_friends},
    {"esc", "Menu", "Menu, or leave", open_menu},
    {NULL},
};

const struct screen_type screen_match = {SCREEN_MATCH,     shortcuts,
                                         take_key,         .frame_ms = 33,
                                         .has_chat = true, .prepare_frame = match_prepare_frame};
