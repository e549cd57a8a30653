#include "gateway/hosting/inquiry.h"

#include "base/clock.h"

enum {
    ANSWER_PATIENCE_MS = 8000,
    EXPORT_PART_PATIENCE_MS = 60000
};

static bool take_datagram(struct uplink_user *user, struct datagram *datagram)
{
    struct inquiry *inquiry = CONTAINER_OF(user, struct inquiry, user);
    size_t exported = inquiry->client->answers.export.size;
    client_receive(inquiry->client, datagram);
    if (inquiry->client->answers.export.size > exported) {
        inquiry->deadline_ms = datagram->arrived_ms + EXPORT_PART_PATIENCE_MS;
    }
    return true;
}

static enum inquiry_state judge(const struct inquiry *inquiry, int64_t now_ms)
{
    const struct client *client = inquiry->client;
    bool is_answered = client->stage == CLIENT_ONLINE;
    if (inquiry->state == INQUIRY_ASKING) {
        is_answered = client->answers.count > inquiry->answers_before;
    } else if (inquiry->state == INQUIRY_EXPORTING) {
        is_answered = client->answers.export.state == DATA_EXPORT_WHOLE;
    }
    if (is_answered) {
        return INQUIRY_READY;
    }

    bool has_dropped = inquiry->state != INQUIRY_OPENING && client->stage != CLIENT_ONLINE;
    bool has_failed = client->stage == CLIENT_CLOSED || has_dropped || client->notice.count > 0 ||
                      now_ms >= inquiry->deadline_ms;
    return has_failed ? INQUIRY_FAILED : inquiry->state;
}

static void advance(struct task *task, int64_t now_ms)
{
    struct inquiry *inquiry = CONTAINER_OF(task, struct inquiry, task);
    schedule_at(task, client_advance(inquiry->client, now_ms, &inquiry->user.sink));
    uplink_follow(&inquiry->user, inquiry->client);
    if (!inquiry_is_waiting(inquiry)) {
        return;
    }

    inquiry->state = judge(inquiry, now_ms);
    if (inquiry_is_waiting(inquiry)) {
        schedule_at(task, inquiry->deadline_ms);
    } else {
        schedule_wake(inquiry->asker);
    }
}

static void open_with(struct inquiry *inquiry, struct hosting *hosting,
                      const struct client_config *config, struct task *asker)
{
    *inquiry = (struct inquiry){.state = INQUIRY_OPENING,
                                .client = client_new(config, clock_now_ms()),
                                .asker = asker,
                                .deadline_ms = NEVER_MS};
    schedule_add(&hosting->schedule, &inquiry->task, advance);
    uplink_join(&inquiry->user, &hosting->uplink, &inquiry->task, take_datagram);
}

void inquiry_open(struct inquiry *inquiry, struct hosting *hosting,
                  const struct client_config *login, enum login_purpose purpose, struct task *asker)
{
    struct client_config config = *login;
    config.purpose = purpose;
    config.library = NULL;
    config.fetching = FETCH_NOTHING;
    open_with(inquiry, hosting, &config, asker);
}

void inquiry_open_for_assets(struct inquiry *inquiry, struct hosting *hosting, struct task *asker)
{
    struct client_config config = hosting->login;
    config.purpose = LOGIN_QUERY;
    config.fetching = FETCH_TO_MEMORY;
    open_with(inquiry, hosting, &config, asker);
    client_set_fetch(inquiry->client, ASSET_FETCH_RUNNING);
}

void inquiry_close(struct inquiry *inquiry)
{
    if (inquiry->state == INQUIRY_CLOSED) {
        return;
    }

    client_close(inquiry->client, FAREWELL_LEAVING, &inquiry->user.sink);
    uplink_follow(&inquiry->user, NULL);
    schedule_remove(&inquiry->task);
    client_free(inquiry->client);
    *inquiry = (struct inquiry){0};
}

static void await(struct inquiry *inquiry, enum inquiry_state state, int patience_ms)
{
    inquiry->state = state;
    inquiry->deadline_ms = clock_now_ms() + patience_ms;
    schedule_wake(&inquiry->task);
}

void inquiry_ask(struct inquiry *inquiry, enum message_type type, const void *body)
{
    inquiry->answers_before = inquiry->client->answers.count;
    client_request(inquiry->client, type, body);
    await(inquiry, INQUIRY_ASKING, ANSWER_PATIENCE_MS);
}

void inquiry_ask_people(struct inquiry *inquiry, int first)
{
    struct client *client = inquiry->client;
    inquiry->answers_before = client->answers.count;
    social_ask_people(client, &client->lookups.list, first, "", clock_now_ms());
    await(inquiry, INQUIRY_ASKING, ANSWER_PATIENCE_MS);
}

void inquiry_ask_export(struct inquiry *inquiry)
{
    data_export_begin(&inquiry->client->answers.export);
    await(inquiry, INQUIRY_EXPORTING, EXPORT_PART_PATIENCE_MS);
}

const char *inquiry_failure(const struct inquiry *inquiry)
{
    const struct client *client = inquiry->client;
    if (client->notice.count > 0) {
        return client->notice.text;
    }
    return client->stage == CLIENT_CLOSED ? client->farewell_text
                                          : refusal_text(REFUSAL_NOT_ANSWERING);
}
