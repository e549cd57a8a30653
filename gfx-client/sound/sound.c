#include "gfx-client/sound/sound.h"

#include <SDL.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    CHANNELS = 16,
    MUSIC_CHANNEL = 0,
    BUFFER_SAMPLES = 512,
    SONAR_EVERY_MS = 9000,
    EARSHOT_UNITS = 1400
};

/* ALSA complains on standard error when there is no device, which is no error here. */
static bool open_device(void)
{
    int usual = dup(STDERR_FILENO);
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDERR_FILENO);
    bool opened = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 &&
                  Mix_OpenAudioDevice(SAMPLES_PER_S, AUDIO_S16SYS, 1, BUFFER_SAMPLES, NULL, 0) == 0;

    dup2(usual, STDERR_FILENO);
    close(usual);
    close(nowhere);
    return opened;
}

void sound_open(struct sound *sound)
{
    sound->is_open = open_device();
    if (!sound->is_open) {
        return;
    }

    for (enum cue cue = 0; cue < CUE_COUNT; cue++) {
        int count;
        int16_t *samples = synth_make(cue, &count);
        sound->chunks[cue] =
            Mix_QuickLoad_RAW((uint8_t *)samples, (uint32_t)count * sizeof *samples);
    }
    Mix_AllocateChannels(CHANNELS);
    Mix_ReserveChannels(1);
    Mix_Volume(MUSIC_CHANNEL, 0);
    Mix_PlayChannel(MUSIC_CHANNEL, sound->chunks[CUE_MUSIC], -1);
}

void sound_close(struct sound *sound)
{
    for (enum cue cue = 0; cue < CUE_COUNT && sound->is_open; cue++) {
        uint8_t *samples = sound->chunks[cue]->abuf;
        Mix_FreeChunk(sound->chunks[cue]);
        free(samples);
    }
    if (sound->is_open) {
        Mix_CloseAudio();
    }
}

/* Fainter with its distance from the player. `at` may be NULL. */
static void play(const struct sound *sound, const struct app *app, enum cue cue,
                 const struct spot *at)
{
    const struct scene_vehicle *own = app->match.scene.own;
    float distance = at != NULL && own != NULL ? hypotf(at->x - own->at.x, at->y - own->at.y) : 0;
    int volume = (int)(MAX(1 - distance / EARSHOT_UNITS, 0.15F) * MIX_MAX_VOLUME) *
                 app->options.sound / MAX_VOLUME;

    int channel = volume > 0 ? Mix_PlayChannel(-1, sound->chunks[cue], 0) : -1;
    if (channel >= 0) {
        Mix_Volume(channel, volume);
    }
}

static void follow_match(struct sound *sound, const struct app *app)
{
    const struct scene *scene = &app->match.scene;
    const struct effects *effects = &app->match.effects;
    bool at_sea = scene->terrain->land == NULL;

    if (scene->shot_count > sound->shot_count) {
        play(sound, app, at_sea ? CUE_LAUNCH : CUE_GUN, &scene->shots[scene->shot_count - 1].at);
    }
    sound->shot_count = scene->shot_count;

    for (const struct mark *mark = effects->marks; mark < effects->marks + effects->count; mark++) {
        if (mark->born_ms == scene->at_ms && mark->kind >= MARK_SPLASH) {
            play(sound, app, mark->kind == MARK_BLAST ? CUE_BLAST : CUE_SPLASH, &mark->at);
        }
    }
    if (at_sea && app->now_ms - sound->pinged_ms >= SONAR_EVERY_MS) {
        sound->pinged_ms = app->now_ms;
        play(sound, app, CUE_SONAR, NULL);
    }
}

void sound_follow(struct sound *sound, const struct app *app)
{
    if (!sound->is_open) {
        return;
    }

    Mix_Volume(MUSIC_CHANNEL, MIX_MAX_VOLUME * app->options.music / MAX_VOLUME);
    if ((app_shows(app, SCREEN_MATCH) || app_shows(app, SCREEN_WATCH)) &&
        app->match.scene.at_ms == app->now_ms) {
        follow_match(sound, app);
    }

    const struct client *client = app->client;
    if (client != NULL && client->chat_ms != sound->chat_ms && client->chat.count > 0) {
        sound->chat_ms = client->chat_ms;
        if (client->chat.lines[client->chat.count - 1]->channel >= CHAT_TEAM) {
            play(sound, app, CUE_CALLOUT, NULL);
        }
    }
}
