#include "gateway/ssh/session_channel.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/text.h"
#include "gateway/ssh/session.h"

enum {
    EXIT_PATIENCE_MS = 2000,
    LOOK_EVERY_MS = 5,
    MAX_DIMENSION = 1000,
    SPARE_FD = 16
};

/* ncurses makes a path of it, so only what the names of real terminals use gets through. */
void game_note_terminal(struct terminal_request *terminal, const char *type)
{
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-+_.";

    size_t length = strlen(type);
    bool is_plain =
        length > 0 && length < TERM_SIZE && strspn(type, allowed) == length && type[0] != '.';
    terminal->has_pty = true;
    TEXT_COPY(terminal->type, is_plain ? type : "xterm-256color");
}

void game_note_size(struct session *session, int columns, int rows)
{
    struct winsize *size = &session->terminal.size;
    *size = (struct winsize){.ws_col = (unsigned short)CLAMP(columns, 0, MAX_DIMENSION),
                             .ws_row = (unsigned short)CLAMP(rows, 0, MAX_DIMENSION)};
    if (session->pty >= 0) {
        ioctl(session->pty, TIOCSWINSZ, size);
    }
}

void game_note_variable(struct terminal_request *terminal, const char *name, const char *value)
{
    static const char *const locale_variables[] = {"LANG", "LC_CTYPE",
                                                   "LC_ALL"}; /* weakest first */

    if (strcmp(name, "NO_COLOR") == 0 && value[0] != '\0') {
        terminal->no_colour = true;
    }
    for (int rank = terminal->locale_rank + 1; rank <= COUNT_OF(locale_variables); rank++) {
        if (strcmp(name, locale_variables[rank - 1]) == 0 && value[0] != '\0') {
            terminal->locale_rank = rank;
            terminal->utf8 =
                strcasestr(value, "utf-8") != NULL || strcasestr(value, "utf8") != NULL;
        }
    }
}

static _Noreturn void become_game(const struct session *session, int login_fd)
{
    const struct terminal_request *terminal = &session->terminal;
    char type[TERM_SIZE + 8];
    TEXT_FORMAT(type, "TERM=%s", terminal->type);

    /* Without a locale the client asks the terminal itself. */
    const char *environment[4] = {type};
    int count = 1;
    if (terminal->locale_rank > 0) {
        environment[count++] = terminal->utf8 ? "LANG=C.UTF-8" : "LANG=C";
    }
    if (terminal->no_colour) {
        environment[count] = "NO_COLOR=1";
    }

    /* First out of the way, since any of them may be sitting on another's number. */
    int inherited[] = {[SSH_LOGIN_FD] = login_fd,
                       [SSH_LOGIN_ASSETS_FD] = session->gateway->assets_fd,
                       [SSH_LOGIN_PROGRAM_FD] = session->gateway->program_fd};
    for (int fd = SSH_LOGIN_FD; fd < COUNT_OF(inherited); fd++) {
        inherited[fd] = fcntl(inherited[fd], F_DUPFD_CLOEXEC, SPARE_FD);
    }
    for (int fd = SSH_LOGIN_FD; fd < COUNT_OF(inherited); fd++) {
        dup2(inherited[fd], fd);
    }
    closefrom(COUNT_OF(inherited));

    const char *const arguments[] = {"hulldown", "--ticket", NULL};
    if (chdir("/") == 0) {
        fexecve(SSH_LOGIN_PROGRAM_FD, (char *const *)arguments, (char *const *)environment);
    }
    dprintf(STDERR_FILENO, "The gateway can't run the game: %s\n", strerror(errno));
    _exit(EXIT_FAILURE);
}

bool game_start(struct session *session, struct error *error)
{
    _Static_assert(sizeof(struct ssh_login) <= PIPE_BUF,
                   "a login goes through a pipe in one piece");

    int login_pipe[2];
    if (pipe2(login_pipe, O_CLOEXEC) != 0) {
        return FAIL(error, "The gateway can't start the game: %s", strerror(errno));
    }

    session->game = write(login_pipe[1], &session->ssh_login, sizeof session->ssh_login) > 0
                        ? forkpty(&session->pty, NULL, NULL, &session->terminal.size)
                        : -1;
    if (session->game == 0) {
        become_game(session, login_pipe[0]);
    }
    error_set(error, "The gateway can't start the game: %s", strerror(errno));
    close(login_pipe[0]);
    close(login_pipe[1]);
    return session->game > 0 && fcntl(session->pty, F_SETFL, O_NONBLOCK) == 0;
}

int game_finish(struct session *session)
{
    /* Closing the pty sends it SIGHUP, on which it tells the shard to hold the seat. */
    close(session->pty);
    session->pty = -1;

    int status = 0;
    for (int64_t deadline_ms = clock_now_ms() + EXIT_PATIENCE_MS;
         waitpid(session->game, &status, WNOHANG) == 0; poll(NULL, 0, LOOK_EVERY_MS)) {
        if (clock_now_ms() >= deadline_ms) {
            kill(session->game, SIGKILL);
        }
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_FAILURE;
}
