#include "client/native/practice.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"

enum {
    START_PATIENCE_MS = 10000,
    LOOK_EVERY_MS = 10,
    MAX_LOG_SIZE = 16384,
};

#define LISTENING_WORDS "listening on UDP "

static _Noreturn void become_shard(const char *folder, const char *log, const char *assets_folder)
{
    struct path program = path_beside_program("shardd");
    int output = open(log, O_WRONLY | O_CREAT | O_APPEND, 0600);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    setsid();
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);

    execl(program.text, "shardd", "--data", folder, "--assets", assets_folder, "--listen",
          "127.0.0.1:0", "--set", "name=Practice", "--set", "quick_wait=0", (char *)NULL);
    dprintf(STDERR_FILENO, "can't run %s: %s\n", program.text, strerror(errno));
    _exit(EXIT_FAILURE);
}

/* Returns whether the log gives the address yet. If not, the error holds what it does say. */
static bool read_address(const char *log, struct address_list *addresses, struct error *error)
{
    size_t size;
    char *text = file_read(log, MAX_LOG_SIZE, &size, error);
    if (text == NULL) {
        return false;
    }

    char *address = strstr(text, LISTENING_WORDS);
    char *end = address != NULL ? strchr(address, ',') : NULL;
    error_set(error, "The practice shard didn't start: %s", text);
    if (end != NULL) {
        *end = '\0';
    }

    bool found =
        end != NULL && address_resolve(addresses, address + strlen(LISTENING_WORDS), 0, error);
    free(text);
    return found;
}

bool practice_start(struct practice *practice, const char *assets_folder,
                    struct client_config *config, struct error *error)
{
    const char *temporary = getenv("TMPDIR");
    practice->folder =
        path_join(temporary != NULL ? temporary : "/tmp", "hulldown-practice-XXXXXX");
    if (mkdtemp(practice->folder.text) == NULL) {
        return FAIL(error, "can't make %s: %s", practice->folder.text, strerror(errno));
    }

    struct path log = path_join(practice->folder.text, "log");
    practice->pid = fork();
    if (practice->pid == 0) {
        become_shard(practice->folder.text, log.text, assets_folder);
    }
    error_set(error, "can't start the practice shard: %s", strerror(errno));

    config->key = key_generate();
    config->knows_shard_key = false;
    int64_t deadline_ms = clock_now_ms() + START_PATIENCE_MS;
    for (bool running = practice->pid > 0; running && clock_now_ms() < deadline_ms;) {
        siginfo_t ended = {0};
        clock_sleep_until_ns(clock_now_ns() + (int64_t)LOOK_EVERY_MS * NS_PER_MS);
        running = waitid(P_PID, (id_t)practice->pid, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 &&
                  ended.si_pid == 0;
        if (read_address(log.text, &config->addresses, error)) {
            return true;
        }
    }
    practice_stop(practice);
    return false;
}

void practice_stop(struct practice *practice)
{
    if (practice->pid == 0) {
        return;
    }

    /* Nothing in it is worth saving. */
    if (practice->pid > 0) {
        kill(practice->pid, SIGKILL);
        waitpid(practice->pid, NULL, 0);
    }
    practice->pid = 0;
    file_remove_tree(practice->folder.text);
}
