/* A short connection to the shard, which registers no name and replaces no login. */
#pragma once

#include "gateway/hosting/hosting.h"

enum inquiry_state {
    INQUIRY_CLOSED,
    INQUIRY_OPENING,
    INQUIRY_READY, /* the client has the last question's answer, if there was one */
    INQUIRY_ASKING,
    INQUIRY_EXPORTING,
    INQUIRY_FAILED,
};

/* A zeroed one is closed. It must not move while it is open. */
struct inquiry {
    enum inquiry_state state;
    struct client *client;
    struct task *asker; /* is woken when the state becomes ready or failed */
    struct task task;
    struct uplink_user user;
    int answers_before;
    int64_t deadline_ms;
};

void inquiry_open(struct inquiry *inquiry, struct hosting *hosting,
                  const struct client_config *login, enum login_purpose purpose,
                  struct task *asker);

/* Brings the library's assets up to date with the shard's, so that no player waits for that. */
void inquiry_open_for_assets(struct inquiry *inquiry, struct hosting *hosting, struct task *asker);
void inquiry_close(struct inquiry *inquiry);

/* These need it to be ready. */
void inquiry_ask(struct inquiry *inquiry, enum message_type type, const void *body);
void inquiry_ask_people(struct inquiry *inquiry, int first);
void inquiry_ask_export(struct inquiry *inquiry);

static inline bool inquiry_is_waiting(const struct inquiry *inquiry)
{
    return inquiry->state != INQUIRY_CLOSED && inquiry->state != INQUIRY_READY &&
           inquiry->state != INQUIRY_FAILED;
}

/* Why it has failed. */
const char *inquiry_failure(const struct inquiry *inquiry);
