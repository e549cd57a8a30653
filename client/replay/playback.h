/* Plays a replay into a `struct play`, which is then drawn like any match. It uses the recorded
 * frames and seas, and never the simulation. */
#pragma once

#include "client/match/play.h"
#include "client/replay/replay.h"

struct playback {
    struct replay *replay;
    struct play *play; /* a seek makes another */
    double tick;
    double speed;
    bool is_paused;
    int64_t at_ms;

    /* Frames are read a little ahead of the picture, and the news as it happens. */
    struct replay_cursor frames;
    struct replay_cursor news;
    struct world *frame;
    bool frame_is_sound;
    char name[NAME_SIZE]; /* for the next entry of the roster */
};

/* Takes the replay. */
struct playback *playback_new(struct replay *replay, int64_t now_ms);
void playback_free(struct playback *playback);

/* Once a frame, before the scene. */
void playback_update(struct playback *playback, int64_t now_ms);
void playback_seek(struct playback *playback, double tick);

/* Doubles or halves it, within the limits. */
void playback_change_speed(struct playback *playback, int way);

/* NULL if there is none. Before the first mark comes the first again. */
const struct replay_mark *playback_next_mark(const struct playback *playback);
const struct replay_mark *playback_previous_mark(const struct playback *playback);

static inline bool playback_has_ended(const struct playback *playback)
{
    return playback->tick >= playback->replay->last_tick;
}
