/* What one binary leaves to the next: its descriptors and its shard's state, in a file that exists
 * only in memory. An environment variable names that file's descriptor. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#define UPGRADE_STATE_VARIABLE "HULLDOWN_HANDOVER"

/* What a trial prints when it has restored everything. Its exit status alone could be anyone's. */
#define TRIAL_VERDICT "shardd has restored the handover"

enum handed_fd {
    HANDED_LOCK,
    HANDED_PORT,
    HANDED_ADMIN,
    HANDED_METRICS,
    HANDED_ASKER,
    HANDED_COUNT
};

struct upgrade_state {
    bool is_given;
    bool is_trial;         /* then it has no descriptors, and so can send nothing */
    int fds[HANDED_COUNT]; /* -1 for none */
    bool port_is_fixed;
    int64_t frozen_ms;
    struct buffer state;
};

/* Returns the file's descriptor, or -1. */
int upgrade_state_write(struct upgrade_state *upgrade_state, struct error *error);

/* Reads what this process was left, if anything. Before there are threads. */
bool upgrade_state_take(struct upgrade_state *upgrade_state, struct error *error);

/* Whether its descriptors outlive an exec. */
void upgrade_state_pass_fds(const struct upgrade_state *upgrade_state, bool passes);

/* Wipes the state. */
void upgrade_state_release(struct upgrade_state *upgrade_state);
