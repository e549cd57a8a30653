#include "gfx-client/window/loop.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "client/app/router.h"
#include "client/native/native_host.h"
#include "gfx-client/sound/sound.h"
#include "gfx-client/war/war_map.h"
#include "gfx-client/window/events.h"
#include "gfx-client/window/frame.h"

enum {
    USUAL_HERTZ = 60,
    STILL_HERTZ = 30,
    IDLE_HERTZ = 2,
    IDLE_AFTER_MS = 2000,
    KEYS_EVERY_MS = 4,
    REPORT_EVERY_S = 10
};

struct loop {
    struct app app;
    struct native_host host;
    struct gfx gfx;
    struct war_maps war_maps;
    struct sound sound;
    const struct screen_type *painted; /* whose buttons `gfx` has */
};

/* Of a match. Printed if HULLDOWN_FRAME_TIMES is set. */
struct frame_times {
    int64_t since_ns;
    int frames;
    int64_t busy_ns;
    int64_t longest_ns;
};

static void count_frame(struct frame_times *times, int64_t began_ns)
{
    int64_t now_ns = clock_now_ns();
    times->frames++;
    times->busy_ns += now_ns - began_ns;
    times->longest_ns = MAX(times->longest_ns, now_ns - began_ns);
    if (now_ns - times->since_ns < (int64_t)REPORT_EVERY_S * NS_PER_S) {
        return;
    }

    if (getenv("HULLDOWN_FRAME_TIMES") != NULL) {
        fprintf(stderr, "%.1f frames a second; each took %.1f ms, and the longest %.1f\n",
                (double)times->frames * NS_PER_S / (double)(now_ns - times->since_ns),
                (double)times->busy_ns / times->frames / NS_PER_MS,
                (double)times->longest_ns / NS_PER_MS);
    }
    *times = (struct frame_times){now_ns};
}

static int64_t frame_ns(const struct gfx *gfx)
{
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(MAX(SDL_GetWindowDisplayIndex(gfx->display.window), 0), &mode);
    bool moves = app_shows(gfx->app, SCREEN_MATCH) || app_shows(gfx->app, SCREEN_WATCH);
    return NS_PER_S / (!moves                  ? STILL_HERTZ
                       : mode.refresh_rate > 0 ? mode.refresh_rate
                                               : USUAL_HERTZ);
}

/* Whether the screen has stopped moving, and the player has left it alone. */
static bool is_idle(const struct app *app)
{
    const struct screen_type *screen = app->nav.screen;
    return screen != NULL && screen->is_still != NULL && screen->is_still(app) &&
           app->now_ms - app->nav.touched_ms > IDLE_AFTER_MS;
}

/* Keys and datagrams are answered between frames too. */
static void attend(struct loop *loop, int64_t until_ns)
{
    struct app *app = &loop->app;
    struct gfx *gfx = &loop->gfx;
    struct pollfd socket = {.fd = native_host_socket(&loop->host), .events = POLLIN};
    if (poll(&socket, 1, (int)CLAMP((until_ns - clock_now_ns()) / NS_PER_MS, 0, KEYS_EVERY_MS)) >
        0) {
        link_read(&loop->host.link);
    }

    app->now_ms = clock_now_ms();
    app->wall_s = clock_wall_s();
    router_follow_client(app);

    /* A click on the last screen's button must not press whatever has its key on this one. */
    if (app->nav.screen != loop->painted) {
        gfx->hotspot_count = 0;
    }
    for (SDL_Event event; !app->quitting && SDL_PollEvent(&event);) {
        events_take(gfx, app, &event);
    }
    events_follow_typing(gfx, app);
    events_follow_mouse(gfx, app);
    router_advance(app);
}

static void follow_full_screen(const struct gfx *gfx, bool *is_full)
{
    if (*is_full != gfx->app->options.full_screen) {
        *is_full = gfx->app->options.full_screen;
        SDL_SetWindowFullscreen(gfx->display.window, *is_full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
}

static void run(struct loop *loop)
{
    struct gfx *gfx = &loop->gfx;
    struct frame_times times = {clock_now_ns()};
    bool is_full = false;
    int64_t drawn_ns = 0;
    for (int64_t due_ns = clock_now_ns(); !gfx->app->quitting;) {
        attend(loop, due_ns);
        int64_t now_ns = clock_now_ns();
        if (now_ns + NS_PER_MS < due_ns || gfx->app->quitting) {
            continue;
        }

        due_ns = MAX(due_ns + frame_ns(gfx), now_ns);
        if (is_idle(gfx->app) && now_ns - drawn_ns < NS_PER_S / IDLE_HERTZ) {
            continue;
        }

        drawn_ns = now_ns;
        follow_full_screen(gfx, &is_full);
        router_prepare_frame(&loop->app);
        frame_paint(gfx);
        loop->painted = gfx->app->nav.screen;
        sound_follow(&loop->sound, gfx->app);
        SDL_RenderPresent(gfx->display.renderer);
        if (app_shows(gfx->app, SCREEN_MATCH)) {
            count_frame(&times, now_ns);
        } else {
            times = (struct frame_times){clock_now_ns()};
        }
    }
}

bool loop_run_window(const struct launch *launch, struct error *error)
{
    struct loop *loop = memory_new(1, sizeof *loop);
    struct gfx *gfx = &loop->gfx;
    gfx->app = &loop->app;
    gfx->war_maps = &loop->war_maps;
    bool succeeded = native_host_open(&loop->host, &loop->app, launch, error) &&
                     display_open(&gfx->display, error) &&
                     type_open(&gfx->type, &gfx->display, error);
    if (succeeded) {
        sound_open(&loop->sound);
        native_host_begin(&loop->host);
        run(loop);
        succeeded = app_ended_well(gfx->app, error);
    }

    app_destroy(&loop->app);
    native_host_close(&loop->host);
    sound_close(&loop->sound);
    war_maps_free(&loop->war_maps);
    type_close(&gfx->type);
    display_close(&gfx->display);
    free(loop);
    return succeeded;
}
