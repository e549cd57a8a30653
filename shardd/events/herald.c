#include "shardd/events/herald.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/log.h"
#include "base/text.h"
#include "shardd/events/headline.h"
#include "shardd/records/published/event_rows.h"

enum {
    BETWEEN_POSTS_MS = 1000, /* which is Slack's limit */
    LONGEST_BACKOFF_MS = 300 * MS_PER_S,
    MOST_DOUBLINGS = 9,
    LONGEST_ASKED_WAIT_MS = S_PER_HOUR * MS_PER_S,

    HTTP_OK = 200,
    HTTP_REDIRECT = 300,
    HTTP_BAD_REQUEST = 400,
    HTTP_TIMEOUT = 408,
    HTTP_TOO_MANY_REQUESTS = 429,
    HTTP_SERVER_ERROR = 500,
};

struct news_job {
    struct job job;
    struct herald *herald;
    int64_t after_id;
    int64_t now_s;
    json_t *event; /* or NULL */
};

struct posted_job {
    struct job job;
    int64_t id;
};

static enum job_progress write_posted(struct job *job, struct database *database, bool writable)
{
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    event_rows_note_posted(database, CONTAINER_OF(job, struct posted_job, job)->id);
    return JOB_FINISHED;
}

static void be_done_with_event(struct herald *herald)
{
    struct posted_job posted = {
        {.run = write_posted, .gives_up_ms = herald->context->now_ms + JOB_PATIENCE_MS},
        herald->event_id};
    herald->last_done_id = herald->event_id;
    STORE_SUBMIT_COPY(herald->store, &posted);
}

static bool may_pass(int status)
{
    return status == 0 || status == HTTP_TIMEOUT || status == HTTP_TOO_MANY_REQUESTS ||
           status >= HTTP_SERVER_ERROR;
}

/* The words never have the URL. */
static void log_failure(const struct post_answer *answer)
{
    static struct log_limit failures;
    if (answer->status == 0) {
        log_limited(&failures, LOG_LEVEL_WARNING, "can't reach the webhook: %s", answer->failure);
    } else if (answer->status < HTTP_BAD_REQUEST) {
        log_limited(&failures, LOG_LEVEL_WARNING,
                    "the webhook answered %d, but no redirect is followed; set it to the final URL",
                    answer->status);
    } else {
        log_limited(&failures, LOG_LEVEL_WARNING, "the webhook answered %d%s", answer->status,
                    may_pass(answer->status) ? "" : "; check its URL");
    }
}

void herald_take_answer(struct herald *herald, const struct post_answer *answer)
{
    struct context *context = herald->context;
    bool is_taken = answer->status >= HTTP_OK && answer->status < HTTP_REDIRECT;
    if (is_taken) {
        context->counters.posts_made++;
        herald->failures = 0;
    } else {
        context->counters.posts_failed++;
        herald->failures = MIN(herald->failures + 1, MOST_DOUBLINGS);
        log_failure(answer);
    }
    if (is_taken || !may_pass(answer->status)) {
        be_done_with_event(herald);
    }

    int64_t backoff_ms = MIN((int64_t)BETWEEN_POSTS_MS << herald->failures, LONGEST_BACKOFF_MS);
    int64_t asked_ms = MIN(answer->retry_after_ms, LONGEST_ASKED_WAIT_MS);
    herald->due_ms = context->now_ms + MAX(backoff_ms, asked_ms);
    herald->may_have_news = true;
    herald->stage = HERALD_IDLE;
}

static void post(struct herald *herald, const json_t *event)
{
    const struct context *context = herald->context;
    struct headline_setting setting = {context->settings.name, &(*herald->catalog)->rules,
                                       context_wall_s(context)};
    char *body = headline_post(event, &setting);
    herald->event_id = json_get_number(event, "id");
    herald->stage = HERALD_POSTING;

    if (body == NULL) {
        be_done_with_event(herald);
        herald->may_have_news = true;
        herald->stage = HERALD_IDLE;
    } else if (!context->host->post(context->host, context->settings.webhook, body)) {
        herald_take_answer(herald, &(struct post_answer){.failure = "no thread or file to spare"});
    }
    free(body);
}

static enum job_progress read_news(struct job *job, struct database *database, bool writable)
{
    (void)writable;
    struct news_job *news = CONTAINER_OF(job, struct news_job, job);
    news->event = event_rows_read_next_to_post(database, news->after_id, news->now_s);
    return JOB_FINISHED;
}

static void release_news(struct job *job)
{
    json_decref(CONTAINER_OF(job, struct news_job, job)->event);
}

static bool is_wanted(const struct context *context)
{
    return !settings_is_off(context->settings.webhook) && context->stage < SHARD_STOPPING;
}

static void take_news(struct job *job)
{
    const struct news_job *news = CONTAINER_OF(job, struct news_job, job);
    struct herald *herald = news->herald;
    herald->stage = HERALD_IDLE;
    if (job->failed || !is_wanted(herald->context)) {
        herald->may_have_news = true;
        herald->due_ms = herald->context->now_ms + JOB_PATIENCE_MS;
    } else if (news->event != NULL) {
        post(herald, news->event);
    }
    release_news(job);
}

/* Another URL owes nothing to the last one's failures. */
static void follow_setting(struct herald *herald)
{
    const char *url = herald->context->settings.webhook;
    if (strcmp(herald->url, url) != 0) {
        TEXT_COPY(herald->url, url);
        herald->may_have_news = true;
        herald->failures = 0;
        herald->due_ms = 0;
    }
}

int64_t herald_advance(struct herald *herald, uint32_t news_version)
{
    const struct context *context = herald->context;
    if (herald->stage != HERALD_IDLE) {
        return NEVER_MS;
    }

    follow_setting(herald);
    herald->may_have_news = herald->may_have_news || news_version != herald->news_version;
    herald->news_version = news_version;
    if (!herald->may_have_news || !is_wanted(context)) {
        return NEVER_MS;
    }
    if (context->now_ms < herald->due_ms) {
        return herald->due_ms;
    }

    struct news_job news = {{.run = read_news, .finish = take_news, .abandon = release_news},
                            herald,
                            herald->last_done_id,
                            context_wall_s(context)};
    herald->may_have_news = false;
    herald->stage = HERALD_READING;
    STORE_SUBMIT_COPY(herald->store, &news);
    return NEVER_MS;
}
