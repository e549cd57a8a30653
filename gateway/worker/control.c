#include "gateway/worker/control.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    MESSAGES_PER_WAKE = 16
};

/* A message with room for a descriptor. */
struct envelope {
    struct control_message message;
    struct iovec data;
    struct msghdr header;
    _Alignas(struct cmsghdr) char rights[CMSG_SPACE(sizeof(int))];
};

static void envelope_init(struct envelope *envelope)
{
    memset(envelope, 0, sizeof *envelope);
    envelope->data = (struct iovec){&envelope->message, sizeof envelope->message};
    envelope->header = (struct msghdr){.msg_iov = &envelope->data,
                                       .msg_iovlen = 1,
                                       .msg_control = envelope->rights,
                                       .msg_controllen = sizeof envelope->rights};
}

/* Returns whether there may be more. */
static bool read_one(struct control *control)
{
    struct envelope envelope;
    envelope_init(&envelope);
    ssize_t size = recvmsg(control->fd, &envelope.header, MSG_DONTWAIT | MSG_CMSG_CLOEXEC);
    if (size < 0 && errno == EAGAIN) {
        return false;
    }
    if (size != sizeof envelope.message) {
        control_close(control);
        control->note_end(control);
        return false;
    }

    int fd = -1;
    const struct cmsghdr *rights = CMSG_FIRSTHDR(&envelope.header);
    if (rights != NULL && rights->cmsg_len >= CMSG_LEN(sizeof fd)) {
        memcpy(&fd, CMSG_DATA(rights), sizeof fd);
    }
    control->take(control, &envelope.message, fd);
    return true;
}

static void on_readable(evutil_socket_t fd, short what, void *control)
{
    (void)fd, (void)what;
    for (int i = 0; i < MESSAGES_PER_WAKE && read_one(control); i++) {
    }
}

/* If the other end has gone, reading finds that out. */
static void send_unsent(struct control *control)
{
    struct buffer *unsent = &control->unsent;
    size_t size = sizeof(struct control_message);
    size_t done = 0;
    while (done < unsent->size &&
           send(control->fd, unsent->bytes + done, size, MSG_DONTWAIT | MSG_NOSIGNAL) > 0) {
        done += size;
    }

    buffer_consume(unsent, done);
    if (unsent->size > 0 && errno == EAGAIN) {
        event_add(control->on_writable, NULL);
    }
}

static void on_writable(evutil_socket_t fd, short what, void *control)
{
    (void)fd, (void)what;
    send_unsent(control);
}

void control_open(struct control *control, struct event_base *loop, int fd)
{
    control->fd = fd;
    control->on_readable = event_new(loop, fd, EV_READ | EV_PERSIST, on_readable, control);
    control->on_writable = event_new(loop, fd, EV_WRITE, on_writable, control);
    event_add(control->on_readable, NULL);
}

void control_close(struct control *control)
{
    if (control_is_open(control)) {
        event_free(control->on_readable);
        event_free(control->on_writable);
        close(control->fd);
        buffer_release(&control->unsent);
        control->on_readable = NULL;
    }
}

void control_send(struct control *control, const struct control_message *message)
{
    if (control_is_open(control)) {
        buffer_append(&control->unsent, message, sizeof *message);
        send_unsent(control);
    }
}

bool control_pass(struct control *control, const struct control_message *message, int fd)
{
    struct envelope envelope;
    envelope_init(&envelope);
    envelope.message = *message;

    struct cmsghdr *rights = (struct cmsghdr *)envelope.rights;
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    rights->cmsg_len = CMSG_LEN(sizeof fd);
    memcpy(CMSG_DATA(rights), &fd, sizeof fd);
    return sendmsg(control->fd, &envelope.header, MSG_DONTWAIT | MSG_NOSIGNAL) > 0;
}
