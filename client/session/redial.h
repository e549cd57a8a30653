/* Waiting for a shard that a player has lost: why, for how long, and how often to try. Everyone
 * loses a shard at the same moment, so every pause has jitter. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "proto/refusal.h"

enum redial_cause {
    REDIAL_NONE, /* it isn't waiting */
    REDIAL_SILENCE,
    REDIAL_SHUTDOWN,
};

struct redial {
    enum redial_cause cause;
    int64_t began_ms;
    int64_t gives_up_ms;
    int64_t pause_ends_ms; /* no handshake begins before then */
    int pause_ms;          /* the last one, before jitter */
    int hello_gap_ms;      /* likewise */
};

/* Begins to wait. If it already does, it keeps its deadline. */
void redial_begin(struct redial *redial, enum redial_cause cause, int grace_s, int64_t now_ms);

/* Whether a login that was refused so is worth repeating. */
bool redial_outlasts(const struct redial *redial, enum refusal refusal, int64_t now_ms);

/* After a goodbye. Each pause is longer, since each attempt costs the shard a key exchange. */
void redial_pause(struct redial *redial, int64_t now_ms);

/* When to repeat the hello that has just been sent. */
int64_t redial_next_hello_ms(struct redial *redial, bool is_answered, int64_t now_ms);
