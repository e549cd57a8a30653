/* What one binary leaves to the next: its descriptors and its shard's state, in a file that exists
 * only in memory. An environment variable names that file's descriptor. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#define INHERITANCE_VARIABLE "HULLDOWN_HANDOVER"

/* What a trial prints when it has restored everything. Its exit status alone could be anyone's. */
#define TRIAL_VERDICT "shardd has restored the handover"

enum heirloom {
    HEIRLOOM_LOCK,
    HEIRLOOM_PORT,
    HEIRLOOM_ADMIN,
    HEIRLOOM_METRICS,
    HEIRLOOM_ASKER,
    HEIRLOOM_COUNT
};

struct inheritance {
    bool is_given;
    bool is_trial;           /* then it has no descriptors, and so can send nothing */
    int fds[HEIRLOOM_COUNT]; /* -1 for none */
    bool port_is_fixed;
    int64_t frozen_ms;
    struct buffer state;
};

/* Returns the file's descriptor, or -1. */
int inheritance_write(struct inheritance *inheritance, struct error *error);

/* Reads what this process was left, if anything. Before there are threads. */
bool inheritance_take(struct inheritance *inheritance, struct error *error);

/* Whether its descriptors outlive an exec. */
void inheritance_pass_fds(const struct inheritance *inheritance, bool passes);

/* Wipes the state. */
void inheritance_release(struct inheritance *inheritance);
