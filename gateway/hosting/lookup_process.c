#include "gateway/hosting/lookup_process.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/log.h"
#include "base/memory.h"
#include "base/process/child.h"
#include "base/text.h"

static _Noreturn void answer_questions(int fd, lookup_function *function, void *answer,
                                       size_t answer_size)
{
    char question[SIZE_OF_MEMBER(struct lookup, question)];
    while (recv(fd, question, sizeof question, 0) == sizeof question) {
        question[sizeof question - 1] = '\0';
        memset(answer, 0, answer_size);
        function(question, answer);
        send(fd, answer, answer_size, MSG_NOSIGNAL);
    }
    _exit(EXIT_SUCCESS);
}

/* One at a time, so the socket always has room. */
static void ask_next(struct lookup_process *process)
{
    if (!process->is_busy && !TAILQ_EMPTY(&process->waiting)) {
        process->is_busy = true;
        process->asked = TAILQ_FIRST(&process->waiting);
        send(process->fd, process->asked->question, sizeof process->asked->question,
             MSG_DONTWAIT | MSG_NOSIGNAL);
    }
}

static void finish(struct lookup *lookup, const void *answer)
{
    lookup_cancel(lookup);
    lookup->take_answer(lookup, answer);
}

static void read_answer(evutil_socket_t fd, short what, void *context)
{
    (void)what;
    struct lookup_process *process = context;
    ssize_t size = recv(fd, process->answer, process->answer_size, MSG_DONTWAIT);
    if (size == (ssize_t)process->answer_size) {
        process->is_busy = false;
        if (process->asked != NULL) {
            finish(process->asked, process->answer);
        }
        ask_next(process);
    } else if (size >= 0 || errno != EAGAIN) {
        log_warning("a worker's process for lookups has gone");
        lookup_process_stop(process);
        while (!TAILQ_EMPTY(&process->waiting)) {
            finish(TAILQ_FIRST(&process->waiting), NULL);
        }
    }
}

bool lookup_process_start(struct lookup_process *process, struct event_base *loop,
                          lookup_function *function, size_t answer_size, struct error *error)
{
    *process = (struct lookup_process){
        .fd = -1, .answer = memory_new(1, answer_size), .answer_size = answer_size};
    TAILQ_INIT(&process->waiting);

    pid_t child = child_fork("sshd-lookup", &process->fd, error);
    if (child == 0) {
        answer_questions(process->fd, function, process->answer, answer_size);
    }
    if (child < 0) {
        return false;
    }

    process->on_answer = event_new(loop, process->fd, EV_READ | EV_PERSIST, read_answer, process);
    event_add(process->on_answer, NULL);
    return true;
}

void lookup_process_stop(struct lookup_process *process)
{
    if (process->on_answer != NULL) {
        event_free(process->on_answer);
        close(process->fd);
    }
    free(process->answer);
    process->on_answer = NULL;
    process->answer = NULL;
    process->fd = -1;
}

bool lookup_begin(struct lookup *lookup, struct lookup_process *process, const char *question,
                  void (*take_answer)(struct lookup *lookup, const void *answer))
{
    if (process->fd < 0) {
        return false;
    }

    *lookup = (struct lookup){.process = process, .take_answer = take_answer};
    TEXT_COPY(lookup->question, question);
    TAILQ_INSERT_TAIL(&process->waiting, lookup, link);
    ask_next(process);
    return true;
}

void lookup_cancel(struct lookup *lookup)
{
    struct lookup_process *process = lookup->process;
    if (process == NULL) {
        return;
    }

    if (process->asked == lookup) {
        process->asked = NULL;
    }
    TAILQ_REMOVE(&process->waiting, lookup, link);
    lookup->process = NULL;
}
