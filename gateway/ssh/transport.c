#include "gateway/ssh/transport.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <unistd.h>

static void watch_for(struct transport *transport, short what);

static void on_ready(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct transport *transport = context;
    transport->is_ready = true;

    /* The socket stays ready, and would keep the loop spinning while the task rests. */
    if (!schedule_wake(transport->task)) {
        watch_for(transport, 0);
    }
}

static void watch_for(struct transport *transport, short what)
{
    if (what == transport->watched) {
        return;
    }

    struct event *event = transport->on_ready;
    transport->watched = what;
    event_del(event);
    if (what != 0) {
        event_assign(event, event_get_base(event), ssh_get_fd(transport->ssh),
                     (short)(what | EV_PERSIST), on_ready, transport);
        event_add(event, NULL);
    }
}

bool transport_open(struct transport *transport, struct event_base *loop, ssh_bind bind, int fd,
                    struct task *task)
{
    /* libssh's own option for this does nothing on an accepted socket. */
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));

    *transport = (struct transport){.ssh = ssh_new(),
                                    .poller = ssh_event_new(),
                                    .task = task,
                                    .on_ready = event_new(loop, -1, 0, on_ready, transport)};
    ssh_session ssh = transport->ssh;
    if (ssh == NULL || transport->poller == NULL || ssh_bind_accept_fd(bind, ssh, fd) != SSH_OK) {
        if (ssh == NULL || ssh_get_fd(ssh) != fd) {
            close(fd);
        }
        return false;
    }

    ssh_set_blocking(ssh, 0);
    ssh_set_counters(ssh, &transport->traffic, &transport->packets);
    ssh_set_auth_methods(ssh, SSH_AUTH_METHOD_PUBLICKEY | SSH_AUTH_METHOD_INTERACTIVE);
    return ssh_handle_key_exchange(ssh) != SSH_ERROR &&
           ssh_event_add_session(transport->poller, ssh) == SSH_OK;
}

void transport_close(struct transport *transport)
{
    event_free(transport->on_ready);
    if (transport->poller != NULL && transport->ssh != NULL) {
        ssh_event_remove_session(transport->poller, transport->ssh);
    }
    ssh_event_free(transport->poller);
    ssh_free(transport->ssh);
}

void transport_poll(struct transport *transport)
{
    if (transport->is_ready) {
        transport->is_ready = false;
        ssh_event_dopoll(transport->poller, 0);
    }
}

bool transport_is_connected(const struct transport *transport)
{
    return !transport->is_abandoned &&
           (ssh_get_status(transport->ssh) & (SSH_CLOSED | SSH_CLOSED_ERROR)) == 0 &&
           ssh_is_connected(transport->ssh);
}

bool transport_is_writing(const struct transport *transport)
{
    return (ssh_get_status(transport->ssh) & SSH_WRITE_PENDING) != 0;
}

/* A peer that doesn't read isn't read from, or libssh would queue answers to it without limit. */
void transport_watch(struct transport *transport)
{
    if (!transport_is_connected(transport)) {
        watch_for(transport, 0);
        schedule_wake(transport->task);
    } else if (transport_is_writing(transport)) {
        watch_for(transport, EV_WRITE);
    } else {
        watch_for(transport, transport->is_paused ? 0 : EV_READ);
    }
}
