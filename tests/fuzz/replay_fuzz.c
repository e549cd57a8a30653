/* A replay from anywhere: opened, verified, played and sought. */
#include "base/file.h"
#include "client/replay/playback.h"
#include "client/replay/replay_verify.h"
#include "client/scene/effects.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/test.h"

enum {
    ASSETS_SIZE = 18000,
    FRAMES_SHOWN = 12
};

void fuzz_one(struct bit_reader *input)
{
    static struct scene scene;
    static struct effects effects;
    struct error error;
    struct buffer bytes = {0};
    bytes.bytes = (uint8_t *)file_read(SOURCE_DIR "/tests/fixtures/0.1.0.replay", MAX_REPLAY_SIZE,
                                       &bytes.size, &error);
    assert_non_null(bytes.bytes);
    fuzz_damage(&bytes, bytes.size - ASSETS_SIZE, input);

    struct replay *replay = replay_open(&bytes, &error);
    if (replay == NULL) {
        fuzz_assert_clean(error.text);
        return;
    }
    replay_verify(replay, &error);

    struct playback *playback = playback_new(replay, 0);
    playback->speed = 8;
    for (int frame = 0; frame < FRAMES_SHOWN; frame++) {
        if (frame % 4 == 3) {
            playback_seek(playback,
                          (double)replay->last_tick * (FRAMES_SHOWN + 2 - frame) / FRAMES_SHOWN);
        }
        playback_update(playback, playback->at_ms + 200);
        play_follow_next(playback->play, 1);
        scene_update(&scene, playback->play, playback->at_ms);
        effects = (struct effects){0};
        effects_update(&effects, &scene, playback->play);
    }
    for (int i = 0; i < MAX_PLAYERS; i++) {
        fuzz_assert_clean(playback->play->players[i].entry.name);
    }
    playback_free(playback);
}
