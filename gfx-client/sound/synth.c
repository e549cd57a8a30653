#include "gfx-client/sound/synth.h"

#include "base/memory.h"
#include "room/sim/arena/random.h"

#include <math.h>

enum {
    CHORD_S = 6,
    CHORDS = 4
};

struct voice {
    uint64_t random;
    double rumble;
};

static double sine(double hertz, double t)
{
    return sin(2 * M_PI * hertz * t);
}

/* Duller as `brightness` falls from 1 to 0. */
static double noise(struct voice *voice, double brightness)
{
    voice->rumble +=
        brightness * (random_between(&voice->random, -1000, 1000) / 1000.0 - voice->rumble);
    return voice->rumble / sqrt(brightness);
}

static double launch(struct voice *voice, double t)
{
    return (0.5 * sine(110 - 70 * t, t) * exp(-14 * t) + 0.35 * noise(voice, 0.05 + 0.3 * t)) *
           exp(-5 * t);
}

static double gun(struct voice *voice, double t)
{
    return (0.6 * noise(voice, 0.4) + 0.6 * sine(90, t)) * exp(-22 * t);
}

static double splash(struct voice *voice, double t)
{
    return 0.3 * noise(voice, 0.25) * exp(-11 * t);
}

static double blast(struct voice *voice, double t)
{
    return (0.8 * noise(voice, 0.015 + 0.25 * exp(-7 * t)) + 0.6 * sine(52 - 9 * t, t)) *
           exp(-2.8 * t);
}

static double sonar(struct voice *voice, double t)
{
    (void)voice;
    double echo =
        t > 0.7 ? 0.25 * sine(1160, t) * exp(-4 * (t - 0.7)) * fmin((t - 0.7) * 60, 1) : 0;
    return 0.14 * (sine(1175, t) * exp(-3.5 * t) + echo);
}

static double callout(struct voice *voice, double t)
{
    return 0.2 * sine(t < 0.09 ? 880 : 1320, t) * fabs(sine(1 / 0.18, t)) +
           0.02 * noise(voice, 0.9);
}

/* Slow chords in D minor, each swelling from silence, under a bell that picks out their notes. */
static double music(struct voice *voice, double t)
{
    static const int chords[CHORDS][4] = {
        {0, 7, 15, 22}, {-4, 8, 12, 19}, {-7, 5, 12, 20}, {-5, 7, 14, 17}};
    const int *chord = chords[(int)t / CHORD_S % CHORDS];
    double within = fmod(t, CHORD_S);
    (void)voice;

    double pad = 0;
    for (int i = 0; i < 4; i++) {
        double hertz = 73.42 * exp2(chord[i] / 12.0);
        pad += sine(hertz, within) + 0.5 * sine(hertz * 1.004, within);
    }
    double beat = fmod(within, 1.5);
    double bell = sine(293.66 * exp2(chord[(int)(within / 1.5) * 3 % 4] / 12.0), beat) *
                  exp(-4 * beat) * fmin(beat * 80, 1);
    return 0.05 * pad * sin(M_PI * within / CHORD_S) + 0.05 * bell;
}

static const struct {
    double seconds;
    double (*sample)(struct voice *voice, double t);
} recipes[CUE_COUNT] = {
    [CUE_LAUNCH] = {0.7, launch},
    [CUE_GUN] = {0.25, gun},
    [CUE_SPLASH] = {0.4, splash},
    [CUE_BLAST] = {1.8, blast},
    [CUE_SONAR] = {2, sonar},
    [CUE_CALLOUT] = {0.18, callout},
    [CUE_MUSIC] = {CHORDS * CHORD_S, music},
};

int16_t *synth_make(enum cue cue, int *count)
{
    struct voice voice = {cue};
    *count = (int)(recipes[cue].seconds * SAMPLES_PER_S);
    int16_t *samples = memory_new((size_t)*count, sizeof *samples);

    for (int i = 0; i < *count; i++) {
        /* Both ends are eased, or they would click. */
        double t = (double)i / SAMPLES_PER_S;
        double ease = fmin(fmin(t * 500, (recipes[cue].seconds - t) * 50), 1);
        samples[i] = (int16_t)(INT16_MAX * tanh(recipes[cue].sample(&voice, t)) * ease);
    }
    return samples;
}
