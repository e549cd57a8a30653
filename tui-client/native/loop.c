#include "tui-client/native/loop.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/memory.h"
#include "client/app/input.h"
#include "client/native/native_host.h"
#include "tui-client/game/game.h"
#include "tui-client/native/terminal.h"

struct loop {
    struct game game;
    struct native_host host;
    struct terminal terminal;
    int signals;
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

static void read_signals(struct loop *loop)
{
    for (struct signalfd_siginfo info; read(loop->signals, &info, sizeof info) == sizeof info;) {
        if (info.ssi_signo == SIGWINCH || info.ssi_signo == SIGCONT) {
            terminal_resize(&loop->terminal);
        } else if (info.ssi_signo == SIGHUP) {
            game_lose_terminal(&loop->game);
        } else {
            app_quit(&loop->game.app);
        }
        game_want_frame(&loop->game);
    }
}

static void draw(struct game *game, struct terminal *terminal)
{
    const struct app *app = &game->app;
    if (!terminal_is_ready(terminal, app->now_ms)) {
        game_defer_frame(game);
        return;
    }

    term_set_look(&game->term, (enum palette)app->options.palette,
                  (enum glyphs)app->options.glyphs);
    if (game->term.needs_repaint) {
        terminal_resize(terminal);
    }
    game_draw(game);
    terminal_show(terminal, app->now_ms);
    game_note_frame_shown(game);
}

static void wait_for_events(struct loop *loop)
{
    struct pollfd sources[] = {
        {.fd = STDIN_FILENO, .events = POLLIN},
        {.fd = loop->signals, .events = POLLIN},
        {.fd = native_host_socket(&loop->host), .events = POLLIN},
    };
    poll(sources, COUNT_OF(sources), clock_timeout_ms(game_due_ms(&loop->game)));

    if (sources[0].revents != 0 && !terminal_read(&loop->terminal, clock_now_ms())) {
        game_lose_terminal(&loop->game);
    }
    if (sources[1].revents != 0) {
        read_signals(loop);
    }
    if (sources[2].revents != 0) {
        link_read(&loop->host.link);
        game_note_datagram(&loop->game);
    }
}

static void turn(struct loop *loop)
{
    struct game *game = &loop->game;
    game_advance(game, clock_now_ms(), clock_wall_s());
    terminal_follow_modes(&loop->terminal, input_is_typing(&game->app));
    if (game->app.quitting) {
        return;
    }

    if (game_frame_is_due(game)) {
        draw(game, &loop->terminal);
    }
    wait_for_events(loop);
}

bool loop_run(const struct launch *launch, struct error *error)
{
    struct loop *loop = memory_new(1, sizeof *loop);
    struct app *app = &loop->game.app;
    loop->signals = catch_signals();
    bool succeeded = native_host_open(&loop->host, app, launch, error) &&
                     terminal_open(&loop->terminal, &loop->game.term, launch->ascii, error);

    if (succeeded) {
        native_host_begin(&loop->host);
        while (!app->quitting) {
            turn(loop);
        }

        succeeded = app_ended_well(app, error);
        app_disconnect(app);
        terminal_close(&loop->terminal);
    }

    game_destroy(&loop->game);
    native_host_close(&loop->host);
    close(loop->signals);
    free(loop);
    return succeeded;
}
