#include "gateway/ssh/keepalive.h"

#include "base/clock.h"

enum {
    /* It asks early, which leaves a stalled link most of the limit to recover in. */
    ASK_AFTER_ONE_PART_IN = 6
};

struct keepalive keepalive_start(int silence_limit_s, int64_t now_ms)
{
    return (struct keepalive){.silence_limit_ms = (int64_t)silence_limit_s * MS_PER_S,
                              .heard_ms = now_ms};
}

/* libssh allows one global request at a time. While the last one's answer lies uncollected, a call
 * collects that and sends nothing; while it is awaited, a call does nothing at all. */
static void ask(ssh_session ssh)
{
    ssh_send_keepalive(ssh);
    ssh_send_keepalive(ssh);
}

bool keepalive_check(struct keepalive *keepalive, ssh_session ssh, uint64_t received_bytes,
                     int64_t now_ms)
{
    if (received_bytes != keepalive->heard_bytes) {
        keepalive->heard_bytes = received_bytes;
        keepalive->heard_ms = now_ms;
        keepalive->has_asked = false;
    }

    int64_t silence_ms = now_ms - keepalive->heard_ms;
    if (!keepalive->has_asked &&
        silence_ms >= keepalive->silence_limit_ms / ASK_AFTER_ONE_PART_IN) {
        keepalive->has_asked = true;
        ask(ssh);
        return true;
    }
    return silence_ms < keepalive->silence_limit_ms;
}

int64_t keepalive_due_ms(const struct keepalive *keepalive)
{
    return keepalive->heard_ms +
           keepalive->silence_limit_ms / (keepalive->has_asked ? 1 : ASK_AFTER_ONE_PART_IN);
}
