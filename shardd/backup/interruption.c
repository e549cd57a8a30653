#include "shardd/backup/interruption.h"

#include <signal.h>
#include <stddef.h>

static const int signals[] = {SIGHUP, SIGINT, SIGTERM};

static void mask_all(int how)
{
    sigset_t set;
    sigemptyset(&set);
    for (int i = 0; i < COUNT_OF(signals); i++) {
        /* One that is ignored, as under nohup, would otherwise be kept waiting too. */
        struct sigaction action;
        if (sigaction(signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            sigaddset(&set, signals[i]);
        }
    }
    pthread_sigmask(how, &set, NULL);
}

void interruption_hold(void)
{
    mask_all(SIG_BLOCK);
}

bool interruption_check(struct error *error)
{
    sigset_t waiting;
    sigpending(&waiting);
    for (int i = 0; i < COUNT_OF(signals); i++) {
        if (sigismember(&waiting, signals[i]) == 1) {
            return FAIL(error, "interrupted");
        }
    }
    return true;
}

void interruption_release(void)
{
    mask_all(SIG_UNBLOCK);
}
