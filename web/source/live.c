#include "web/source/live.h"

#include <poll.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/macros.h"
#include "base/memory.h"
#include "base/queue.h"
#include "gateway/hosting/inquiry.h"

enum {
    FRESH_MS = 1000,
    SHARD_PATIENCE_MS = 1000,
    /* From when it was asked for. A busy site always has a newer one, even of a silent shard. */
    USABLE_MS = 2 * SHARD_PATIENCE_MS + FRESH_MS / 2,
    PAGE_PATIENCE_MS = 700, /* for a survey, when the last is too old to use */

    /* Together they stay within what one connection may ask for at once. */
    MOST_ROOM_PAGES = 32,
    MOST_PEOPLE_PAGES = 3,
};

/* There is only one, so there is one survey at a time. It goes to the games' thread empty, and
 * comes back with the survey. */
struct courier {
    struct queue_item item;
    struct survey *survey;
};

struct live {
    struct courier courier;
    struct queue asks;
    struct queue answers;

    /* The games' thread's. */
    struct hosting *hosting;
    struct event *on_ask;
    struct task task;
    struct inquiry inquiry;
    int room_pages;
    int people_pages;
    int64_t gives_up_ms;

    /* The server's thread's. */
    struct survey *latest;
    int64_t latest_ms;
    bool is_private;
    int64_t asked_ms; /* 0 while it has the courier */
};

static void deliver(struct live *live, bool is_up)
{
    if (!is_up) {
        survey_free(live->courier.survey);
        live->courier.survey = survey_new();
    }
    live->courier.survey->is_up = is_up;
    inquiry_close(&live->inquiry);
    queue_push(&live->answers, &live->courier.item);
}

/* Takes the last answer, and returns whether there was more to ask. */
static bool ask_on(struct live *live)
{
    struct lookups *lookups = &live->inquiry.client->lookups;
    struct survey *survey = live->courier.survey;
    if (live->people_pages == 0 && lookups->census != NULL) {
        survey_add_census(survey, lookups->census);
    } else if (lookups->list.answer != NULL) {
        survey_add_people(survey, lookups->list.answer);
    }

    int first_room = live->room_pages * ROOMS_PER_CENSUS;
    if (lookups->census == NULL ||
        (first_room < lookups->census->room_total && live->room_pages < MOST_ROOM_PAGES)) {
        live->room_pages++;
        lookups->wants_census = true;
        inquiry_ask(&live->inquiry, MESSAGE_ASK_CENSUS, &(struct ask_census){first_room});
        return true;
    }

    int first_person = live->people_pages * PEOPLE_PER_PAGE;
    if (lookups->list.answer == NULL ||
        (first_person < lookups->list.answer->total && live->people_pages < MOST_PEOPLE_PAGES)) {
        live->people_pages++;
        inquiry_ask_people(&live->inquiry, first_person);
        return true;
    }
    return false;
}

static void advance(struct task *task, int64_t now_ms)
{
    struct live *live = CONTAINER_OF(task, struct live, task);
    if (live->inquiry.state == INQUIRY_CLOSED) {
        return;
    }

    if (live->inquiry.state == INQUIRY_FAILED || now_ms >= live->gives_up_ms) {
        deliver(live, false);
    } else if (inquiry_is_waiting(&live->inquiry) || ask_on(live)) {
        schedule_at(task, live->gives_up_ms);
    } else {
        deliver(live, true);
    }
}

static void begin(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct live *live = context;
    if (queue_take(&live->asks) == NULL) {
        return;
    }

    live->courier.survey = survey_new();
    live->room_pages = 0;
    live->people_pages = 0;
    live->gives_up_ms = clock_now_ms() + SHARD_PATIENCE_MS;
    inquiry_open(&live->inquiry, live->hosting, &live->hosting->login, LOGIN_QUERY, &live->task);
    schedule_wake(&live->task);
}

struct live *live_open(struct hosting *hosting)
{
    struct live *live = memory_new(1, sizeof *live);
    if (!queue_init(&live->asks, 1, true) || !queue_init(&live->answers, 1, true)) {
        free(live);
        return NULL;
    }

    live->hosting = hosting;
    live->latest = survey_new();
    live->latest_ms = -USABLE_MS;
    live->on_ask = event_new(hosting->loop, live->asks.wake_fd, EV_READ | EV_PERSIST, begin, live);
    event_add(live->on_ask, NULL);
    schedule_add(&hosting->schedule, &live->task, advance);
    return live;
}

void live_close(struct live *live)
{
    inquiry_close(&live->inquiry);
    schedule_remove(&live->task);
    event_free(live->on_ask);
    queue_destroy(&live->asks);
    queue_destroy(&live->answers);
    survey_free(live->courier.survey);
    survey_free(live->latest);
    free(live);
}

static void collect(struct live *live)
{
    if (live->asked_ms != 0 && queue_take(&live->answers) != NULL) {
        survey_free(live->latest);
        live->latest = live->courier.survey;
        live->latest_ms = live->asked_ms;
        live->is_private = live->latest->is_up ? live->latest->is_private : live->is_private;
        live->courier.survey = NULL;
        live->asked_ms = 0;
    }
}

static void refresh(struct live *live)
{
    collect(live);
    int64_t now_ms = clock_now_ms();
    if (live->asked_ms == 0 && now_ms - live->latest_ms >= FRESH_MS) {
        live->asked_ms = now_ms;
        queue_push(&live->asks, &live->courier.item);
    }
}

const struct survey *live_survey(struct live *live)
{
    refresh(live);
    if (clock_now_ms() - live->latest_ms < USABLE_MS) {
        return live->latest;
    }

    /* Every page waits behind this one, so they all share one wait. */
    struct pollfd answer = {live->answers.wake_fd, POLLIN};
    if (poll(&answer, 1, clock_timeout_ms(live->asked_ms + PAGE_PATIENCE_MS)) > 0) {
        collect(live);
    } else {
        survey_free(live->latest);
        live->latest = survey_new();
    }
    return live->latest;
}

bool live_says_private(struct live *live)
{
    refresh(live);
    return live->is_private;
}
