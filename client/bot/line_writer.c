#include "client/bot/line_writer.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/sockios.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/macros.h"

enum {
    DIGITS = 10 /* enough for any measure, and too few to show a binary fraction's error */
};

/* O_NONBLOCK would reach everyone who shares the descriptor, such as a shell. A pipe that poll()
 * calls ready takes PIPE_BUF bytes anyway. A terminal may not, so it is opened afresh. */
void line_writer_open(struct line_writer *writer, int fd)
{
    struct stat status;
    char terminal[PATH_MAX];
    int own_fd = ttyname_r(fd, terminal, sizeof terminal) == 0
                     ? open(terminal, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC)
                     : -1;

    *writer = (struct line_writer){
        .fd = own_fd >= 0 ? own_fd : fd,
        .owns_fd = own_fd >= 0,
        .is_socket = fstat(fd, &status) == 0 && S_ISSOCK(status.st_mode),
    };
}

void line_writer_close(struct line_writer *writer)
{
    if (writer->owns_fd) {
        close(writer->fd);
    }
    buffer_release(&writer->backlog);
}

static int append(const char *bytes, size_t size, void *backlog)
{
    buffer_append(backlog, bytes, size);
    return 0;
}

void line_writer_add(struct line_writer *writer, json_t *line)
{
    if (writer->backlog.size >= MAX_OUTPUT_BACKLOG) {
        line_writer_flush(writer);
    }

    if (writer->lines_lost > 0 || writer->backlog.size >= MAX_OUTPUT_BACKLOG) {
        writer->lines_lost++;
    } else if (json_dump_callback(line, append, &writer->backlog, JSON_REAL_PRECISION(DIGITS)) ==
               0) {
        buffer_append(&writer->backlog, "\n", 1);
    }
    json_decref(line);
}

void line_writer_flush(struct line_writer *writer)
{
    struct buffer *backlog = &writer->backlog;
    struct pollfd output = {.fd = writer->fd, .events = POLLOUT};
    size_t done = 0;

    while (writer->failure == 0 && done < backlog->size && poll(&output, 1, 0) > 0) {
        size_t size = MIN(backlog->size - done, PIPE_BUF);
        ssize_t written = writer->is_socket
                              ? send(writer->fd, backlog->bytes + done, size, MSG_DONTWAIT)
                              : write(writer->fd, backlog->bytes + done, size);
        if (written < 0) {
            writer->failure = errno == EAGAIN || errno == EINTR ? 0 : errno;
            break;
        }
        done += (size_t)written;
    }

    if (done > 0) {
        buffer_consume(backlog, done);
        writer->bytes_written += (int64_t)done;
    }
}

void line_writer_mark(struct line_writer *writer)
{
    writer->mark = writer->bytes_written + (int64_t)writer->backlog.size;
}

/* A socket's count includes its overhead, which only errs toward waiting. What goes to a file or a
 * terminal counts as read. */
static int count_unread(const struct line_writer *writer)
{
    struct stat status;
    int unread = 0;
    if (writer->is_socket) {
        ioctl(writer->fd, SIOCOUTQ, &unread);
    } else if (fstat(writer->fd, &status) == 0 && S_ISFIFO(status.st_mode)) {
        ioctl(writer->fd, FIONREAD, &unread);
    }
    return unread;
}

bool line_writer_is_caught_up(const struct line_writer *writer)
{
    return writer->backlog.size == 0 &&
           writer->bytes_written - count_unread(writer) >= writer->mark;
}
