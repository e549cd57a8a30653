#include "client/replay/playback.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "room/sync/world_codec.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LEAST_SPEED 0.25
#define MOST_SPEED 16.0

/* Nothing is skipped while the replay is off the screen. */
enum {
    LONGEST_STEP_MS = 250
};

/* For this long after a jump, going back passes the mark that it went to. */
enum {
    JUST_LANDED_MS = 800
};

static void take_message(struct playback *playback, const struct record *record)
{
    struct message message;
    if (!message_decode(&message, record->bytes, record->size)) {
        return;
    }
    if (message.type == MESSAGE_ROSTER && !message.roster_entry.bot) {
        const char *name = playback->name[0] != '\0' ? playback->name : "(forgotten)";
        TEXT_COPY(message.roster_entry.name, name_label(name, message.roster_entry.program).text);
    }
    play_take_message(playback->play, &message, playback->at_ms);
}

static void take_news(struct playback *playback, const struct record *record)
{
    struct terrain *terrain = &playback->play->prediction.arena.terrain;
    if (record->type == REPLAY_MESSAGE) {
        take_message(playback, record);
    } else if (record->type == REPLAY_RESTART) {
        /* The roster follows, and may number its players otherwise. */
        memset(playback->play->players, 0, sizeof playback->play->players);
    } else if (record->type == REPLAY_NAME && record->size > 1) {
        const char *name = (const char *)record->bytes + 1;
        text_clean(playback->name, NAME_SIZE, name, strnlen(name, record->size - 1));
    } else if (record->type == REPLAY_TERRAIN &&
               !record_read_fields(record, terrain, world_codec_visit_terrain)) {
        terrain->spawn_count = 0;
    }
}

/* Shows the next record if it is of this tick or earlier. */
static bool next_by(struct replay_cursor *cursor, int32_t tick, struct record *record)
{
    struct replay_cursor next = *cursor;
    if (!replay_next(&next, record) || next.tick > tick) {
        return false;
    }
    *cursor = next;
    return true;
}

static void catch_up(struct playback *playback)
{
    struct prediction *prediction = &playback->play->prediction;
    int32_t tick = (int32_t)playback->tick + 1;
    struct record record;

    while (next_by(&playback->news, tick, &record)) {
        take_news(playback, &record);
    }
    while (next_by(&playback->frames, tick + REPLAY_FRAME_TICKS, &record)) {
        if (record.type == REPLAY_KEYFRAME ||
            (record.type == REPLAY_FRAME && playback->frame_is_sound)) {
            playback->frame_is_sound = replay_read_frame(playback->replay, &record,
                                                         playback->frames.tick, playback->frame);
        }
        if (replay_is_frame(&record) && playback->frame_is_sound) {
            prediction_take_frame(prediction, playback->frame);
        }
    }
    prediction_show_recorded(prediction, playback->tick);
}

/* Takes the news so far, and finds the last keyframe. */
static void skip_to_tick(struct playback *playback)
{
    struct replay_cursor cursor = playback->news;
    struct record record;
    for (int i = 0;; i++) {
        /* Past the last landmark, every record is read. */
        replay_landmark(playback->replay, i, &cursor);
        struct replay_cursor before = cursor;
        if (!next_by(&cursor, (int32_t)playback->tick, &record)) {
            return;
        }

        take_news(playback, &record);
        playback->news = cursor;
        if (record.type == REPLAY_KEYFRAME) {
            playback->frames = before;
        }
    }
}

void playback_seek(struct playback *playback, double tick)
{
    const struct replay *replay = playback->replay;
    player_index followed = playback->play != NULL ? playback->play->prediction.player : NOBODY;
    play_free(playback->play);
    struct play *play = playback->play =
        play_new(&replay->catalog->rules, &replay->begin, playback->at_ms);
    play->prediction.player = followed;
    prediction_take_frame(&play->prediction, replay->first_world);

    playback->tick = fmax(replay->start.tick, fmin(tick, replay->last_tick));
    playback->news = replay->start;
    playback->frames = replay->start;
    playback->frame_is_sound = false;

    skip_to_tick(playback);
    catch_up(playback);
    play_forget_news(play);
}

struct playback *playback_new(struct replay *replay, int64_t now_ms)
{
    struct playback *playback = memory_new(1, sizeof *playback);
    playback->replay = replay;
    playback->speed = 1;
    playback->at_ms = now_ms;
    playback->frame = memory_new(1, world_size(replay->begin.vehicle_count));
    playback_seek(playback, 0);
    return playback;
}

void playback_free(struct playback *playback)
{
    if (playback != NULL) {
        play_free(playback->play);
        replay_free(playback->replay);
        free(playback->frame);
        free(playback);
    }
}

void playback_update(struct playback *playback, int64_t now_ms)
{
    double step_s = playback->is_paused
                        ? 0
                        : fmin((double)(now_ms - playback->at_ms), LONGEST_STEP_MS) / MS_PER_S;
    playback->tick =
        fmin(playback->tick + step_s * playback->speed * TICKS_PER_S, playback->replay->last_tick);
    playback->at_ms = now_ms;
    catch_up(playback);
}

void playback_change_speed(struct playback *playback, int way)
{
    playback->speed = fmax(LEAST_SPEED, fmin(ldexp(playback->speed, way), MOST_SPEED));
}

const struct replay_mark *playback_next_mark(const struct playback *playback)
{
    return replay_marks_after(&playback->replay->marks, playback->tick);
}

const struct replay_mark *playback_previous_mark(const struct playback *playback)
{
    const struct replay_marks *marks = &playback->replay->marks;
    bool stands = playback->is_paused || playback_has_ended(playback);
    double just_played = stands ? 0 : playback->speed * TICKS_PER_S * JUST_LANDED_MS / MS_PER_S;
    const struct replay_mark *mark = replay_marks_before(marks, playback->tick - just_played);
    return mark != NULL ? mark : replay_marks_after(marks, -1);
}
