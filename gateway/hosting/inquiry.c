#include "gateway/hosting/inquiry.h"

#include "base/clock.h"

enum {
    ANSWER_PATIENCE_MS = 8000
};

bool inquiry_open(struct link *link, const struct client_config *config, enum login_purpose purpose,
                  struct error *error)
{
    struct client_config asking = *config;
    asking.purpose = purpose;
    asking.fetching = FETCH_NOTHING;
    if (!link_open(link, &asking, NULL, error)) {
        return false;
    }

    while (link->client->stage < CLIENT_ONLINE) {
        link_wait(link, NEVER_MS);
    }
    return link->client->stage == CLIENT_ONLINE || FAIL(error, "%s", link->client->farewell_text);
}

void inquiry_explain(const struct client *client, struct error *error)
{
    const char *silence = client->stage == CLIENT_CLOSED ? client->farewell_text
                                                         : refusal_text(REFUSAL_NOT_ANSWERING);
    error_set(error, "%s", client->notice.count > 0 ? client->notice.text : silence);
}

bool inquiry_ask(struct link *link, enum message_type type, const void *body, struct error *error)
{
    const struct client *client = link->client;
    int answers = client->answers.count;
    int64_t deadline_ms = clock_now_ms() + ANSWER_PATIENCE_MS;
    client_request(link->client, type, body);
    while (client->answers.count == answers && client->notice.count == 0 &&
           client->stage == CLIENT_ONLINE && link->now_ms < deadline_ms) {
        link_wait(link, deadline_ms);
    }

    inquiry_explain(client, error);
    return client->answers.count > answers;
}
