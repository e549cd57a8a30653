/* Replaces this process's binary with the one that is now at its path. That first has to restore
 * the real state in a trial process, while play goes on. Only then is the state taken again, for
 * good. */
#pragma once

#include "shardd/admin/invocation/command.h"
#include "shardd/upgrade/upgrade_state.h"

#include <event2/event.h>
#include <sys/stat.h>

/* Owned by the main loop. */
struct upgrade {
    struct shard *shard;
    struct event_base *loop;
    struct event *after_failure; /* made active, since the shard then has work */
    char **arguments;

    /* Fills in the descriptors, having sent whatever was waiting on them. */
    void (*collect_fds)(struct upgrade *upgrade, struct upgrade_state *upgrade_state);

    /* While a trial runs. */
    struct invocation *invocation;
    struct stat tried;
    pid_t trial;
    struct event *on_output;
    char output[sizeof(struct error)];
    size_t output_size;
};

void upgrade_begin(struct upgrade *upgrade, struct invocation *invocation);

/* Ends any trial, when the daemon exits. */
void upgrade_cancel(struct upgrade *upgrade);

/* In the new binary, once it can handle signals: answers whoever asked. */
void upgrade_complete(const struct upgrade_state *upgrade_state);
