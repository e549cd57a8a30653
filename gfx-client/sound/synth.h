/* Makes every sound from sines and noise. */
#pragma once

#include <stdint.h>

enum {
    SAMPLES_PER_S = 22050
};
enum cue {
    CUE_LAUNCH,
    CUE_GUN,
    CUE_SPLASH,
    CUE_BLAST,
    CUE_SONAR,
    CUE_CALLOUT,
    CUE_MUSIC,
    CUE_COUNT
};

/* Returns mono samples, to be freed. The music loops without a seam. */
int16_t *synth_make(enum cue cue, int *count);
