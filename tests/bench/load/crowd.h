/* Many real clients in one thread: who they are, and the run that they go through together. */
#pragma once

#include <sys/queue.h>

#include "client/net/link.h"
#include "tests/bench/load/figures.h"
#include "tests/bench/load/trace.h"

enum {
    WHEEL_MS = 1024,
    PREDICTED_TICKS = 32
};

enum habit {
    HABIT_PLAY,
    HABIT_IDLE,
    HABIT_CHURN,
    HABIT_PERSIST
};

struct plan {
    const char *address;
    const char *prefix;
    const char *assets;
    int rooms;
    int players; /* in each room */
    int seconds;
    int mode;
    int theatre;
    enum playlist playlist; /* PLAYLIST_NONE for rooms of their own */
    enum habit habit;
    bool redials; /* a lost shard is waited for, and drops nobody who gets their place back */
    bool chats;
    FILE *trace; /* or NULL */
    bool simulates;
    struct link_faults faults;
};

enum run_stage {
    RUN_GATHERING,
    RUN_PLAYING,
    RUN_ENDING
};

/* What a sampled player predicted, to hold against what the shard later confirms. */
struct forecast {
    int32_t tick;
    struct point at[MAX_VEHICLES];
    uint8_t life[MAX_VEHICLES]; /* with the state, so that deaths and returns are left out */
    uint8_t state[MAX_VEHICLES];
};

struct load_client {
    struct crowd *crowd;
    struct load_client *owner; /* of its room; the room's others follow it in the array */
    int number;
    struct link link;
    uint64_t random;

    int64_t opened_ms;
    int64_t leaves_ms;  /* when churning */
    int64_t retries_ms; /* after a refusal; otherwise 0 */
    int notices_seen;
    bool has_played;
    bool asked_for_room;
    bool asked_for_point;
    bool asked_for_preset;
    bool asked_to_go; /* said that it is ready or, as the owner, asked to start */
    bool asked_to_end;
    bool seated;
    bool joined;  /* ever */
    bool settled; /* where this run wants it, so that the clock can start */
    bool finished;
    bool dropped;

    struct trace_marks traced;
    int matches_begun;
    int64_t chats_ms;
    int64_t steers_ms;
    int64_t fired_ms;
    int64_t snapshot_ms;
    struct receipt receipt;     /* the last that was counted */
    struct forecast *forecasts; /* NULL unless it is sampled */

    LIST_ENTRY(load_client) wheel_link;
    int64_t wakes_ms; /* NEVER_MS while it is not on the wheel */
};

struct crowd {
    const struct plan *plan;
    struct library library;
    struct address_list addresses;
    struct key_pair secret;
    int epoll_fd;

    struct load_client *load_clients;
    int count;
    int opened;
    int settled;
    int finished;
    enum run_stage stage;
    int64_t now_ms;
    struct figures figures;

    LIST_HEAD(, load_client) wheel[WHEEL_MS];
    int64_t wheel_ms;
};

/* False if it couldn't begin. Otherwise the figures say how it went. */
bool crowd_run(const struct plan *plan, struct figures *figures, struct error *error);
void crowd_wake(struct load_client *load_client, int64_t at_ms);

bool load_client_open(struct load_client *load_client, struct error *error);
void load_client_close(struct load_client *load_client);

/* Does whatever it should do now, and asks to be woken for the next thing. */
void load_client_act(struct load_client *load_client);

/* After its socket has been read. */
void load_client_hear(struct load_client *load_client);
void load_client_drop(struct load_client *load_client, const char *reason);

/* Only once it has been in a match. */
static inline struct prediction *load_client_prediction(const struct load_client *load_client)
{
    return &load_client->link.client->play->prediction;
}
