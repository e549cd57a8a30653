/* The thread and the loop share no memory. Each owns one end of a socket pair, which carries the
 * answer as one packet, so either may finish first. */
#include "shardd/daemon/lookup.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"

enum {
    RESOLVER_STACK_SIZE = 512 * 1024
};

/* Owned by the thread. */
struct question {
    char address[HOST_SIZE];
    int default_port;
    int answer_fd;
};

struct answer {
    struct address_list addresses;
    struct error error;
};

/* Owned by the loop. */
struct lookup {
    struct event *answered;
    lookup_handler *handle;
    void *context;
};

static void *resolve(void *argument)
{
    struct question *question = argument;
    struct answer answer = {0};
    address_resolve(&answer.addresses, question->address, question->default_port, &answer.error);

    send(question->answer_fd, &answer, sizeof answer, MSG_NOSIGNAL);
    close(question->answer_fd);
    free(question);
    return NULL;
}

static void on_answered(evutil_socket_t fd, short what, void *argument)
{
    (void)what;
    struct answer answer = {0};
    if (recv(fd, &answer, sizeof answer, 0) != sizeof answer) {
        error_set(&answer.error, "the resolver gave no answer");
    }

    struct lookup finished = *(struct lookup *)argument;
    lookup_cancel(argument);
    finished.handle(finished.context, &answer.addresses, &answer.error);
}

struct lookup *lookup_start(struct event_base *loop, const char *address, int default_port,
                            lookup_handler *handle, void *context)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        return NULL;
    }

    struct question *question = memory_new(1, sizeof *question);
    *question = (struct question){.default_port = default_port, .answer_fd = ends[1]};
    TEXT_COPY(question->address, address);

    pthread_t thread;
    if (!thread_start(&thread, RESOLVER_STACK_SIZE, resolve, question)) {
        free(question);
        close(ends[0]);
        close(ends[1]);
        return NULL;
    }
    pthread_detach(thread);

    struct lookup *lookup = memory_new(1, sizeof *lookup);
    *lookup =
        (struct lookup){event_new(loop, ends[0], EV_READ, on_answered, lookup), handle, context};
    event_add(lookup->answered, NULL);
    return lookup;
}

void lookup_cancel(struct lookup *lookup)
{
    if (lookup != NULL) {
        int fd = event_get_fd(lookup->answered);
        event_free(lookup->answered);
        close(fd);
        free(lookup);
    }
}
