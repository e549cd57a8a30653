/* Writes JSON lines to a program without ever waiting for it, and knows how far it has read. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "base/buffer.h"

enum {
    MAX_OUTPUT_BACKLOG = 256 * 1024 /* bytes, beyond which lines are dropped */
};

struct line_writer {
    int fd;
    bool owns_fd;
    bool is_socket;
    int failure; /* an errno, which is EPIPE once the reader has gone; or 0 */
    struct buffer backlog;
    int64_t bytes_written;
    int64_t mark;       /* where the marked line ends, counted in the same way */
    int64_t lines_lost; /* while there are any, all further ones are lost too */
};

void line_writer_open(struct line_writer *writer, int fd);
void line_writer_close(struct line_writer *writer);

/* Takes the reference. */
void line_writer_add(struct line_writer *writer, json_t *line);

/* Writes as much as the descriptor takes just now. */
void line_writer_flush(struct line_writer *writer);

/* Marks the line that was added last. */
void line_writer_mark(struct line_writer *writer);

/* Whether nothing waits to be written, and the marked line has been read. */
bool line_writer_is_caught_up(const struct line_writer *writer);
