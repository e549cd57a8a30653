#include "client/screens/watch.h"

#include "base/text.h"
#include "client/screens/match.h"
#include "client/ui/common.h"

enum {
    SEEK_TICKS = 10 * TICKS_PER_S,
    /* A click finds a mark within one part in so many of the timeline. */
    CLICK_REACH_ONE_IN = 100
};

static void follow_next(struct app *app)
{
    play_follow_next(app_mutable_play(app), 1);
}

static void follow_last(struct app *app)
{
    play_follow_next(app_mutable_play(app), -1);
}

static void show_whole_map(struct app *app)
{
    app_mutable_play(app)->prediction.player = NOBODY;
}

static bool is_replay(const struct app *app)
{
    return app->playback != NULL;
}

static void seek(struct app *app, double tick)
{
    playback_seek(app->playback, tick);
    app->match.effects = (struct effects){0};
}

static void restart(struct app *app)
{
    seek(app, 0);
}

static void seek_back(struct app *app)
{
    seek(app, app->playback->tick - SEEK_TICKS);
}

static void seek_on(struct app *app)
{
    seek(app, app->playback->tick + SEEK_TICKS);
}

static void jump_to(struct app *app, const struct replay_mark *mark)
{
    if (mark != NULL) {
        seek(app, mark->landing_tick);
    }
}

static void jump_back(struct app *app)
{
    jump_to(app, playback_previous_mark(app->playback));
}

static void jump_on(struct app *app)
{
    jump_to(app, playback_next_mark(app->playback));
}

void watch_click_timeline(struct app *app, float across)
{
    const struct replay *replay = app->playback->replay;
    double tick = (double)across * replay->last_tick;
    const struct replay_mark *mark =
        replay_marks_nearest(&replay->marks, tick, (double)replay->last_tick / CLICK_REACH_ONE_IN);
    seek(app, mark != NULL ? mark->landing_tick : tick);
}

static void toggle_pause(struct app *app)
{
    bool has_ended = playback_has_ended(app->playback);
    app->playback->is_paused = !app->playback->is_paused && !has_ended;
    if (has_ended) {
        restart(app);
    }
}

static void speed_up(struct app *app)
{
    playback_change_speed(app->playback, 1);
}

static void slow_down(struct app *app)
{
    playback_change_speed(app->playback, -1);
}

static void leave(struct app *app)
{
    if (app->playback == NULL) {
        client_request(app->client, MESSAGE_LEAVE_ROOM, NULL);
    } else if (app->client == NULL) {
        app_quit(app);
    } else {
        app_show_replay(app, NULL);
    }
}

static void prepare_frame(struct app *app)
{
    if (app->playback != NULL) {
        playback_update(app->playback, app->now_ms);
    }
    match_prepare_frame(app);
}

void watch_describe(const struct app *app, struct watch_bar *bar)
{
    const struct play *play = app_play(app);
    const struct playback *playback = app->playback;
    player_index followed = play->prediction.player;
    *bar = (struct watch_bar){
        .followed = followed != NOBODY ? play->players[followed].entry.name : "The whole map",
        .is_replay = playback != NULL,
    };
    if (playback == NULL) {
        TEXT_FORMAT(bar->status, play->is_over ? "Waiting for the next match in %s" : "Watching %s",
                    app->client->room.name);
        return;
    }

    bar->position_s = (int)playback->tick / TICKS_PER_S;
    bar->length_s = playback->replay->last_tick / TICKS_PER_S;
    bar->progress = playback->tick / MAX(playback->replay->last_tick, 1);
    bar->speed = playback->speed;
    bar->is_paused = playback->is_paused;
    if (playback_has_ended(playback)) {
        TEXT_COPY(bar->status, playback->replay->is_whole ? "the end" : "cut short");
    } else if (playback->is_paused) {
        TEXT_COPY(bar->status, "paused");
    }
}

static int slot_of(const struct replay *replay, double tick, int slot_count)
{
    return CLAMP((int)(tick * slot_count / MAX(replay->last_tick, 1)), 0, slot_count - 1);
}

int watch_describe_timeline(const struct app *app, enum replay_mark_kind *slots, int slot_count)
{
    const struct replay *replay = app->playback->replay;
    for (int i = 0; i < slot_count; i++) {
        slots[i] = REPLAY_MARK_NONE;
    }
    for (int i = 0; i < replay_marks_count(&replay->marks); i++) {
        const struct replay_mark *mark = replay_marks_at(&replay->marks, i);
        int slot = slot_of(replay, mark->tick, slot_count);
        slots[slot] = MAX(slots[slot], mark->kind);
    }
    return slot_of(replay, app->playback->tick, slot_count);
}

static const struct shortcut shortcuts[] = {
    {"enter", "Chat", "Chat", common_begin_chat, app_has_chat},
    COMMON_SOCIAL_SHORTCUTS,
    {"space", "Pause", "Pause, or play on", toggle_pause, is_replay},
    {"left", "Back", "Ten seconds back", seek_back, is_replay},
    {"right", "On", "Ten seconds on", seek_on, is_replay},
    {WATCH_PREVIOUS_MARK_KEY, NULL, "To the previous kill or round", jump_back, is_replay},
    {WATCH_NEXT_MARK_KEY, NULL, "To the next kill or round", jump_on, is_replay},
    {"up", "Faster", "Faster", speed_up, is_replay},
    {"down", NULL, "Slower", slow_down, is_replay},
    {"home", NULL, "To the start", restart, is_replay},
    {"f", "Follow", "Follow the next player", follow_next},
    {"b", NULL, "Follow the one before", follow_last},
    {"m", "Map", "See the whole map", show_whole_map},
    {"tab", NULL, "Scoreboard", match_toggle_scores},
    {"esc", "Leave", "Stop watching", leave},
    {"z", "Zoom", "Zoom, while following a player", match_change_zoom},
    {NULL},
};

const struct screen_type screen_watch = {SCREEN_WATCH,        shortcuts,
                                         match_scroll_scores, .frame_ms = 33,
                                         .has_chat = true,    .prepare_frame = prepare_frame};
