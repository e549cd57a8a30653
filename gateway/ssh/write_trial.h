/* A guard on a channel's first writes. A client names the largest packet that it takes, and libssh
 * doesn't tell us. With a tiny one a write makes thousands of packets, and with exactly 10 libssh
 * 0.10 makes empty ones for ever. So writes are small and watched until one has shown the size to
 * be sane. */
#pragma once

#include <libssh/libssh.h>

enum {
    WRITE_TRIAL_SIZE = 256,
    WRITE_TRIAL_FAILED = -100
};

typedef int channel_writer(ssh_channel channel, const void *bytes, uint32_t size);

/* Returns what the writer does, or WRITE_TRIAL_FAILED. After that the session is fit only to be
 * freed. `packets` is the session's raw counter. */
int write_trial_run(channel_writer *write, ssh_channel channel, const void *bytes, uint32_t size,
                    const struct ssh_counter_struct *packets);
