/* Plays what the screen shows. Without an audio device all of it does nothing. */
#pragma once

#include "client/ui/app.h"
#include "gfx-client/sound/synth.h"

#include <SDL_mixer.h>

struct sound {
    bool is_open;
    Mix_Chunk *chunks[CUE_COUNT];

    /* What has been heard already. */
    int shot_count;
    int64_t pinged_ms;
    int64_t chat_ms;
};

void sound_open(struct sound *sound);
void sound_close(struct sound *sound);

/* After each frame is drawn. */
void sound_follow(struct sound *sound, const struct app *app);
