#include "gateway/ssh/write_trial.h"

#include <libssh/callbacks.h>
#include <setjmp.h>

enum {
    MOST_PACKETS = 32
};

struct trial {
    const struct ssh_counter_struct *packets;
    uint64_t limit;
    jmp_buf way_out;
};

/* The log is the only callback that libssh makes from inside that loop, and nothing that it could
 * change there would end the loop. */
static void watch_packets(int priority, const char *function, const char *line, void *context)
{
    (void)priority, (void)function, (void)line;
    struct trial *trial = context;
    if (trial != NULL && trial->packets->out_packets > trial->limit) {
        longjmp(trial->way_out, 1);
    }
}

int write_trial_run(channel_writer *write, ssh_channel channel, const void *bytes, uint32_t size,
                    const struct ssh_counter_struct *packets)
{
    struct trial trial = {packets, packets->out_packets + MOST_PACKETS};
    volatile int result = WRITE_TRIAL_FAILED;
    ssh_set_log_callback(watch_packets);
    ssh_set_log_userdata(&trial);
    ssh_set_log_level(SSH_LOG_PACKET);
    if (setjmp(trial.way_out) == 0) {
        result = write(channel, bytes, size);
    }

    ssh_set_log_level(SSH_LOG_NOLOG);
    ssh_set_log_userdata(NULL);
    return result;
}
