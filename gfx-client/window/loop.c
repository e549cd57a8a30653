/* Draws at the display's rate, and between frames attends to keys and datagrams. */
#include "base/memory.h"
#include "gfx-client/draw/field.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    USUAL_HERTZ = 60,
    STILL_HERTZ = 30,
    KEYS_EVERY_MS = 4,
    REPORT_EVERY_S = 10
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
    bool moves = gfx->app.view == &view_match || gfx->app.view == &view_watch;
    return NS_PER_S / (!moves                  ? STILL_HERTZ
                       : mode.refresh_rate > 0 ? mode.refresh_rate
                                               : USUAL_HERTZ);
}

/* Keys and datagrams are answered between frames too. */
static void attend(struct gfx *gfx, int64_t until_ns)
{
    struct app *app = &gfx->app;
    struct pollfd socket = {.fd = app->client != NULL ? app->link.socket.fd : -1, .events = POLLIN};
    if (poll(&socket, 1, (int)CLAMP((until_ns - clock_now_ns()) / NS_PER_MS, 0, KEYS_EVERY_MS)) >
        0) {
        link_read(&app->link);
    }

    app->now_ms = clock_now_ms();
    app->wall_s = clock_wall_s();
    app_follow_client(app);
    for (SDL_Event event; !app->quitting && SDL_PollEvent(&event);) {
        events_take(gfx, &event);
    }
    events_follow_typing(gfx);
    events_follow_mouse(gfx);
    app_advance(app);
}

static void follow_full_screen(const struct gfx *gfx, bool *is_full)
{
    if (*is_full != gfx->app.options.full_screen) {
        *is_full = gfx->app.options.full_screen;
        SDL_SetWindowFullscreen(gfx->display.window, *is_full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
}

static void run(struct gfx *gfx)
{
    struct frame_times times = {clock_now_ns()};
    bool is_full = false;
    for (int64_t due_ns = clock_now_ns(); !gfx->app.quitting;) {
        attend(gfx, due_ns);
        int64_t now_ns = clock_now_ns();
        if (now_ns + NS_PER_MS < due_ns || gfx->app.quitting) {
            continue;
        }

        follow_full_screen(gfx, &is_full);
        frame_paint(gfx);
        sound_follow(&gfx->sound, &gfx->app);
        SDL_RenderPresent(gfx->display.renderer);
        if (gfx->app.view == &view_match) {
            count_frame(&times, now_ns);
        } else {
            times = (struct frame_times){clock_now_ns()};
        }
        due_ns = MAX(due_ns + frame_ns(gfx), now_ns);
    }
}

bool loop_run_window(const struct launch *launch, struct error *error)
{
    struct gfx *gfx = memory_new(1, sizeof *gfx);
    bool succeeded = app_init(&gfx->app, launch, error) && display_open(&gfx->display, error) &&
                     type_open(&gfx->type, &gfx->display, error);
    if (succeeded) {
        sound_open(&gfx->sound);
        app_begin(&gfx->app);
        run(gfx);
        succeeded = app_ended_well(&gfx->app, error);
    }

    app_destroy(&gfx->app);
    sound_close(&gfx->sound);
    type_close(&gfx->type);
    display_close(&gfx->display);
    free(gfx);
    return succeeded;
}
