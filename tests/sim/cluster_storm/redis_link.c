#include "tests/sim/cluster_storm/redis_link.h"

#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "base/memory.h"

struct redis_call {
    TAILQ_ENTRY(redis_call) link;
    char *question;
    char *answer; /* NULL until the question has arrived */
    int64_t due_ms;
    redis_handler *handle;
    void *context;
};

static void ask(struct redis_port *port, const char *question, redis_handler *handle, void *context)
{
    struct redis_link *link = CONTAINER_OF(port, struct redis_link, port);
    if (*link->now_ms < link->down_until_ms) {
        handle(context, NULL);
        return;
    }

    struct redis_call *call = memory_new(1, sizeof *call);
    *call = (struct redis_call){.question = strdup(question),
                                .due_ms = *link->now_ms + link->delay_ms,
                                .handle = handle,
                                .context = context};
    TAILQ_INSERT_TAIL(&link->calls, call, link);
}

void redis_link_init(struct redis_link *link, struct fake_redis *redis, const int64_t *now_ms)
{
    *link = (struct redis_link){.port.ask = ask, .redis = redis, .now_ms = now_ms};
    TAILQ_INIT(&link->calls);
}

static void deliver_questions(struct redis_link *link, int64_t due_by_ms)
{
    struct redis_call *call;
    TAILQ_FOREACH (call, &link->calls, link) {
        if (call->answer != NULL) {
            continue;
        }
        if (call->due_ms > due_by_ms) {
            return;
        }
        call->answer = fake_redis_evaluate(link->redis, *link->now_ms, call->question);
        call->due_ms = *link->now_ms + link->delay_ms;
        link->bytes += (int64_t)(strlen(call->question) + strlen(call->answer));
    }
}

static void end_call(struct redis_link *link, struct redis_call *call, const char *answer)
{
    TAILQ_REMOVE(&link->calls, call, link);
    call->handle(call->context, answer);
    free(call->question);
    free(call->answer);
    free(call);
}

void redis_link_advance(struct redis_link *link)
{
    deliver_questions(link, *link->now_ms);
    struct redis_call *next;
    for (struct redis_call *call = TAILQ_FIRST(&link->calls);
         call != NULL && call->answer != NULL && call->due_ms <= *link->now_ms; call = next) {
        next = TAILQ_NEXT(call, link);
        end_call(link, call, call->answer);
    }
}

void redis_link_break(struct redis_link *link, int64_t outage_ms, bool still_arrive)
{
    link->down_until_ms = MAX(link->down_until_ms, *link->now_ms + outage_ms);
    if (still_arrive) {
        deliver_questions(link, INT64_MAX);
    }

    struct redis_call *next;
    for (struct redis_call *call = TAILQ_FIRST(&link->calls); call != NULL; call = next) {
        next = TAILQ_NEXT(call, link);
        end_call(link, call, NULL);
    }
}
