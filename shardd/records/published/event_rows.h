/* The stored events, in the order in which they were stored. */
#pragma once

#include "base/name.h"
#include "shardd/store/sql.h"

enum {
    EVENT_KEY_SIZE = 64,
    EVENT_DETAILS_SIZE = 512,
    /* The webhook's queue is the latest so many that are not too late. */
    MAX_EVENTS_TO_POST = 20,
};

struct shard_event {
    int64_t time_s;
    const char *type;         /* a literal */
    char key[EVENT_KEY_SIZE]; /* a second with the same is dropped; or "" */
    int64_t player;           /* or 0 */
    char room[NAME_SIZE];     /* or "" */
    /* The key of an earlier one in that room. An erasure since then has taken this one's too. */
    char follows[EVENT_KEY_SIZE];
    char details[EVENT_DETAILS_SIZE];
    int64_t post_by_s; /* 0 if it is not for the webhook */
};

/* Takes the object over. */
void event_set_details(struct shard_event *event, json_t *details);

/* In a transaction, like the two after it. */
void event_rows_add(struct database *database, const struct shard_event *event);
void event_rows_note_posted(struct database *database, int64_t id);

/* Before a player is erased: rooms are often named after someone, perhaps as they once were. */
void event_rows_make_anonymous(struct database *database, int64_t player);

/* [{id, time, type, ...}] of some after an id, oldest first. */
json_t *event_rows_read(struct database *database, int64_t after_id, int most);

/* The next for the webhook, in the same form and without the player if they hide. NULL for none. */
json_t *event_rows_read_next_to_post(struct database *database, int64_t after_id, int64_t now_s);

/* Each gives 0 if there is none. */
int64_t event_rows_time_of(struct database *database, int64_t id);
int64_t event_rows_last_id(struct database *database);
