#include "service/systemd.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <systemd/sd-daemon.h>

#include "base/clock.h"

enum {
    SIGNS_PER_DEADLINE = 4
};

bool systemd_take_socket(int type, int *fd, struct error *error)
{
    int count = sd_listen_fds(true);
    *fd = -1;
    if (count <= 0) {
        return true;
    }
    if (count > 1 || sd_is_socket_inet(SD_LISTEN_FDS_START, AF_UNSPEC, type, -1, 0) <= 0) {
        return FAIL(error, "the socket unit must have exactly one %s, with a port",
                    type == SOCK_DGRAM ? "ListenDatagram" : "ListenStream");
    }

    *fd = SD_LISTEN_FDS_START;
    fcntl(*fd, F_SETFL, O_NONBLOCK);
    return true;
}

void systemd_say_ready(void)
{
    sd_notify(false, "READY=1");
}

void systemd_say_stopping(void)
{
    sd_notify(false, "STOPPING=1");
}

int systemd_watchdog_ms(void)
{
    uint64_t deadline_us;
    return sd_watchdog_enabled(false, &deadline_us) > 0
               ? (int)(deadline_us / 1000 / SIGNS_PER_DEADLINE) + 1
               : -1;
}

void systemd_say_alive(void)
{
    sd_notify(false, "WATCHDOG=1");
}

static void on_beat(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what, (void)context;
    systemd_say_alive();
}

struct event *systemd_keep_saying_alive(struct event_base *loop)
{
    struct event *beat = event_new(loop, -1, EV_PERSIST, on_beat, NULL);
    int every_ms = systemd_watchdog_ms();
    if (every_ms > 0) {
        event_add(beat, &(struct timeval){every_ms / MS_PER_S, every_ms % MS_PER_S * 1000L});
    }
    return beat;
}
