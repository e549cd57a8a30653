#include "base/fault.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "base/macros.h"
#include "base/path.h"

enum {
    SPARE_STACK_SIZE = 32 * 1024
};

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGSYS, SIGTRAP};

/* A signal handler has no argument by which to find these. */
static struct path note_path;
static struct sigaction earlier_actions[COUNT_OF(fatal_signals)];
static _Thread_local volatile int32_t thread_suspect;
static _Atomic int32_t known_culprit;

static void leave_note(int number, siginfo_t *info, void *context)
{
    (void)context;
    int32_t culprit = known_culprit;
    int32_t suspect = culprit != 0 ? culprit : thread_suspect;
    int fd = open(note_path.text, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (fd >= 0 && write(fd, &suspect, sizeof suspect) < 0) {
        unlink(note_path.text);
    }

    for (int i = 0; i < COUNT_OF(fatal_signals); i++) {
        sigaction(fatal_signals[i], &earlier_actions[i], NULL);
    }

    /* A bad instruction runs again by itself, so the core dump shows it and not this handler. */
    if (info->si_code <= 0 || number == SIGSYS || number == SIGTRAP) {
        raise(number);
    }
}

void fault_watch(const char *path)
{
    note_path = path_of(path);
    struct sigaction action = {.sa_sigaction = leave_note, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (int i = 0; i < COUNT_OF(fatal_signals); i++) {
        sigaction(fatal_signals[i], &action, &earlier_actions[i]);
    }
}

void fault_spare_signals(sigset_t *set)
{
    for (int i = 0; i < COUNT_OF(fatal_signals); i++) {
        sigdelset(set, fatal_signals[i]);
    }
}

void fault_set_suspect(int32_t suspect)
{
    thread_suspect = suspect;
}

void fault_run_as(int32_t suspect, void (*run)(void *argument), void *argument)
{
    /* Nothing touches it before a crash, so it takes no memory. */
    uint8_t spare[SPARE_STACK_SIZE];
    stack_t earlier;
    sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, &earlier);
    fault_set_suspect(suspect);
    run(argument);
    fault_set_suspect(0);
    sigaltstack(&earlier, NULL);
}

void fault_set_culprit(int32_t culprit)
{
    known_culprit = culprit;
}

bool fault_read_note(const char *path, int32_t *suspect)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return false;
    }

    if (read(fd, suspect, sizeof *suspect) != sizeof *suspect) {
        *suspect = 0;
    }
    close(fd);
    return true;
}

void fault_drop_note(const char *path)
{
    unlink(path);
}
