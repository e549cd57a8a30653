#include "shardd/daemon/webhook.h"

#include <curl/curl.h>
#include <fcntl.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/macros.h"
#include "base/memory.h"
#include "base/thread.h"

enum {
    POST_STACK_SIZE = 1024 * 1024,
    POST_PATIENCE_S = 10,
    REPLY_KEPT = 1024,
    LONGEST_WAIT_S = S_PER_DAY,
    /* Anything less may be in seconds after all, and is soon waited out as that. */
    LEAST_TAKEN_AS_MS = 100,
};

struct webhook_post {
    /* The loop's. */
    pthread_t thread;
    struct event *on_done;
    post_handler *handle;
    void *context;

    int done_fd;
    _Atomic bool is_cancelled;

    /* The thread's, until it has been joined. */
    char *url;
    char *body;
    char reply[REPLY_KEPT];
    size_t reply_size;
    struct post_answer answer;
};

/* Only the status matters, so a long reply is broken off. */
static size_t keep_reply(char *bytes, size_t one, size_t count, void *context)
{
    struct webhook_post *post = context;
    size_t size = MIN(one * count, sizeof post->reply - post->reply_size);
    memcpy(post->reply + post->reply_size, bytes, size);
    post->reply_size += size;
    return size;
}

static int must_stop(void *post, curl_off_t to_get, curl_off_t got, curl_off_t to_send,
                     curl_off_t sent)
{
    (void)to_get, (void)got, (void)to_send, (void)sent;
    return ((struct webhook_post *)post)->is_cancelled;
}

/* Or an upgrade would leave it open for good. */
static int close_on_exec(void *context, curl_socket_t fd, curlsocktype purpose)
{
    (void)context, (void)purpose;
    fcntl(fd, F_SETFD, FD_CLOEXEC);
    return CURL_SOCKOPT_OK;
}

static double in_seconds(double wait, bool may_be_ms)
{
    return may_be_ms && wait >= LEAST_TAKEN_AS_MS ? wait / MS_PER_S : wait;
}

/* By the header, or by Discord's more exact `retry_after`. The URLs that Discord hands out name no
 * version of its API, and so get an old one that counts in milliseconds. */
static int64_t asked_wait_ms(const struct webhook_post *post, CURL *curl)
{
    curl_off_t in_header = 0;
    curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &in_header);
    json_t *reply = json_loadb(post->reply, post->reply_size, 0, NULL);
    const json_t *in_body = json_object_get(reply, "retry_after");
    bool may_be_ms = json_is_integer(in_body) && strstr(post->url, "/api/webhooks/") != NULL;
    double wait_s = MAX(in_seconds((double)in_header, may_be_ms),
                        in_seconds(json_number_value(in_body), may_be_ms));
    json_decref(reply);
    return (int64_t)(CLAMP(wait_s, 0, LONGEST_WAIT_S) * MS_PER_S);
}

static void *run(void *argument)
{
    struct webhook_post *post = argument;
    struct curl_slist *headers = curl_slist_append(NULL, "Content-Type: application/json");
    CURL *curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_URL, post->url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 0L);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "Hulldown/" HULLDOWN_VERSION);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, post->body);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)POST_PATIENCE_S);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    /* A name's lookup that hangs is left to end by itself, so that it can't hold up the exit. */
    curl_easy_setopt(curl, CURLOPT_QUICK_EXIT, 1L);
    curl_easy_setopt(curl, CURLOPT_SOCKOPTFUNCTION, close_on_exec);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, keep_reply);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, post);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, must_stop);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, post);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);

    /* Its general words for a failure, unlike its detailed ones, don't name the host. */
    long status = 0;
    const char *failure = curl_easy_strerror(curl_easy_perform(curl));
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    post->answer = (struct post_answer){(int)status, failure, asked_wait_ms(post, curl)};

    curl_easy_cleanup(curl);
    curl_slist_free_all(headers);
    eventfd_write(post->done_fd, 1);
    return NULL;
}

static void release(struct webhook_post *post)
{
    event_free(post->on_done);
    close(post->done_fd);
    free(post->url);
    free(post->body);
    free(post);
}

static void on_done(evutil_socket_t fd, short what, void *argument)
{
    (void)fd, (void)what;
    struct webhook_post *post = argument;
    pthread_join(post->thread, NULL);

    post_handler *handle = post->handle;
    void *context = post->context;
    struct post_answer answer = post->answer;
    release(post);
    handle(context, &answer);
}

struct webhook_post *webhook_post_start(struct event_base *loop, const char *url, const char *body,
                                        post_handler *handle, void *context)
{
    int done_fd = eventfd(0, EFD_CLOEXEC);
    if (done_fd < 0) {
        return NULL;
    }

    struct webhook_post *post = memory_new(1, sizeof *post);
    post->on_done = event_new(loop, done_fd, EV_READ, on_done, post);
    post->handle = handle;
    post->context = context;
    post->done_fd = done_fd;
    post->url = strdup(url);
    post->body = strdup(body);
    if (!thread_start(&post->thread, POST_STACK_SIZE, run, post)) {
        release(post);
        return NULL;
    }

    event_add(post->on_done, NULL);
    return post;
}

void webhook_post_cancel(struct webhook_post *post)
{
    if (post != NULL) {
        post->is_cancelled = true;
        pthread_join(post->thread, NULL);
        release(post);
    }
}
