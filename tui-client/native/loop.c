/* Waits for keys, datagrams, signals and the next frame, and never blocks on the terminal. */
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "tui-client/screens/painter.h"

enum {
    /* A key is answered at once, but a flood of them can't ask for more frames than this. */
    LEAST_FRAME_GAP_MS = 12,
    /* Even a still screen has notices that expire. */
    CONNECTED_FRAME_MS = 500,
    /* Over SSH. A hull crosses a cell in twice this time at best, and keys are answered at once. */
    FRUGAL_FRAME_MS = 55,
    BLOCKED_RETRY_MS = 30,
};

struct loop {
    struct tui tui;
    int signals;
    int64_t drawn_ms;
    int64_t frame_due_ms;
};

static int catch_signals(void)
{
    static const int numbers[] = {SIGWINCH, SIGCONT, SIGINT, SIGTERM, SIGQUIT, SIGHUP};

    sigset_t caught;
    sigemptyset(&caught);
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        sigaddset(&caught, numbers[i]);
    }
    sigprocmask(SIG_BLOCK, &caught, NULL);
    signal(SIGPIPE, SIG_IGN);
    return signalfd(-1, &caught, SFD_CLOEXEC | SFD_NONBLOCK);
}

/* A terminal that goes away isn't the player's choice, so their seat is held. */
static void lose_terminal(struct app *app)
{
    app->farewell = FAREWELL_DETACHING;
    app_quit(app);
}

static void want_frame(struct loop *loop)
{
    loop->frame_due_ms = MIN(loop->frame_due_ms, loop->drawn_ms + LEAST_FRAME_GAP_MS);
}

static void read_signals(struct loop *loop)
{
    for (struct signalfd_siginfo info; read(loop->signals, &info, sizeof info) == sizeof info;) {
        if (info.ssi_signo == SIGWINCH || info.ssi_signo == SIGCONT) {
            terminal_resize(&loop->tui.terminal);
        } else if (info.ssi_signo == SIGHUP) {
            lose_terminal(&loop->tui.app);
        } else {
            app_quit(&loop->tui.app);
        }
        want_frame(loop);
    }
}

static void read_keys(struct loop *loop)
{
    struct app *app = &loop->tui.app;
    for (struct key key;
         !app->quitting &&
         keyboard_next(&loop->tui.terminal.keyboard, input_is_typing(app), app->now_ms, &key);) {
        bool changes_picture = true;
        if (key.kind == KEY_KIND_POSITION) {
            changes_picture = terminal_take_position(&loop->tui.terminal, key.column, app->now_ms);
        } else if (key.kind == KEY_KIND_KEY && key.stroke != STROKE_UP && key_is(&key, "ctrl-l")) {
            terminal_resize(&loop->tui.terminal);
        } else {
            input_take_key(app, &key);
        }
        if (changes_picture) {
            want_frame(loop);
        }
    }
    terminal_follow_typing(&loop->tui.terminal, input_is_typing(app));
}

static void draw_if_due(struct loop *loop)
{
    struct app *app = &loop->tui.app;
    if (app->now_ms < loop->frame_due_ms) {
        return;
    }
    if (!terminal_is_ready(&loop->tui.terminal, app->now_ms)) {
        loop->frame_due_ms = app->now_ms + BLOCKED_RETRY_MS;
        return;
    }

    terminal_set_look(&loop->tui.terminal, (enum palette)app->options.palette,
                      (enum glyphs)app->options.glyphs);
    frame_draw(app);
    terminal_show(&loop->tui.terminal, app->now_ms);

    int frame_ms =
        app->view->frame_ms == 0 && app->client != NULL ? CONNECTED_FRAME_MS : app->view->frame_ms;
    frame_ms =
        frame_ms > 0 && loop->tui.terminal.frugal ? MAX(frame_ms, FRUGAL_FRAME_MS) : frame_ms;
    frame_ms = loop->tui.terminal.unfinished ? BLOCKED_RETRY_MS : frame_ms;
    loop->drawn_ms = app->now_ms;
    loop->frame_due_ms = frame_ms > 0 ? app->now_ms + frame_ms : NEVER_MS;
}

/* Returns when the link next needs it. */
static int64_t advance(struct loop *loop)
{
    struct app *app = &loop->tui.app;
    const struct view *view = app->view;
    app->now_ms = clock_now_ms();
    app->wall_s = clock_wall_s();
    app_follow_client(app);
    read_keys(loop);
    app->match.helm.sight_delay_ms = loop->tui.terminal.pacer.round_trip_ms;
    app->terminal_silence_ms = pacer_silence_ms(&loop->tui.terminal.pacer, app->now_ms);

    int64_t due_ms = app_advance(app);
    if (app->view != view) {
        want_frame(loop);
    }
    return due_ms;
}

static void turn(struct loop *loop)
{
    struct app *app = &loop->tui.app;
    int64_t due_ms = advance(loop);
    if (app->quitting) {
        return;
    }

    draw_if_due(loop);
    due_ms = MIN(MIN(due_ms, loop->frame_due_ms), keyboard_due_ms(&loop->tui.terminal.keyboard));
    struct pollfd sources[] = {
        {.fd = STDIN_FILENO, .events = POLLIN},
        {.fd = loop->signals, .events = POLLIN},
        {.fd = app->client != NULL ? app->link.socket.fd : -1, .events = POLLIN},
    };
    poll(sources, COUNT_OF(sources), clock_timeout_ms(due_ms));

    if (sources[0].revents != 0 && !terminal_read(&loop->tui.terminal, clock_now_ms())) {
        lose_terminal(app);
    }
    if (sources[1].revents != 0) {
        read_signals(loop);
    }
    if (sources[2].revents != 0) {
        link_read(&app->link);

        /* A match has its own frame rate, and anywhere else a datagram may be news. */
        if (app->view != &view_match && app->view != &view_watch) {
            want_frame(loop);
        }
    }
}

bool loop_run(const struct launch *launch, struct error *error)
{
    struct loop *loop = memory_new(1, sizeof *loop);
    struct app *app = &loop->tui.app;
    loop->signals = catch_signals();
    bool succeeded =
        app_init(app, launch, error) && terminal_open(&loop->tui.terminal, launch->ascii, error);

    if (succeeded) {
        loop->tui.terminal.frugal = launch->ssh_login != NULL;
        app_begin(app);
        while (!app->quitting) {
            turn(loop);
        }

        succeeded = app_ended_well(app, error);
        app_disconnect(app);
        terminal_close(&loop->tui.terminal);
        if (app->guest_code[0] != '\0') {
            printf("To claim the name %s with an SSH key later, keep this code: %s\n", app->name,
                   app->guest_code);
        }
    }

    app_destroy(app);
    map_free(&loop->tui.map);
    map_free(&loop->tui.minimap);
    close(loop->signals);
    free(loop);
    return succeeded;
}
