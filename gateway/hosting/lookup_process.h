/* A child process that answers one kind of question which may block, or needs files. It is started
 * before its parent gives up the right to do either, and ends with the parent. */
#pragma once

#include <event2/event.h>
#include <sys/queue.h>

#include "base/error.h"
#include "proto/transport/address.h"

/* Runs in the child, and fills in a zeroed answer. */
typedef void lookup_function(const char *question, void *answer);

/* Part of whatever is asking. A zeroed one is idle. */
struct lookup {
    TAILQ_ENTRY(lookup) link;
    struct lookup_process *process; /* NULL while it is idle */
    char question[HOST_SIZE + sizeof "[]:65535"];

    /* Is given NULL if the process has gone. The answer lasts until it returns. */
    void (*take_answer)(struct lookup *lookup, const void *answer);
};

struct lookup_process {
    int fd; /* -1 once the child has gone */
    struct event *on_answer;
    void *answer;
    size_t answer_size;
    TAILQ_HEAD(, lookup) waiting;
    bool is_busy;
    struct lookup *asked; /* NULL if it has been cancelled since */
};

bool lookup_process_start(struct lookup_process *process, struct event_base *loop,
                          lookup_function *function, size_t answer_size, struct error *error);
void lookup_process_stop(struct lookup_process *process);

/* False if the process has gone. Otherwise the answer comes later, from the loop. */
bool lookup_begin(struct lookup *lookup, struct lookup_process *process, const char *question,
                  void (*take_answer)(struct lookup *lookup, const void *answer));

/* An idle one is left alone. */
void lookup_cancel(struct lookup *lookup);
