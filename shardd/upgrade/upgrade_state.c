#include "shardd/upgrade/upgrade_state.h"

#include "base/memory.h"
#include "base/text.h"
#include "proto/encoding/codec.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    MAX_OUTLINE_SIZE = 1024
};

static void visit_outline(struct codec *codec, void *record)
{
    struct inheritance *inheritance = record;
    CODEC_ANY(codec, inheritance->is_trial);
    CODEC_ANY(codec, inheritance->port_is_fixed);
    CODEC_ANY(codec, inheritance->frozen_ms);

    int64_t count = codec_between(codec, HEIRLOOM_COUNT, 0, HEIRLOOM_COUNT);
    for (int i = 0; i < count; i++) {
        CODEC_RANGE(codec, inheritance->fds[i], -1, INT_MAX);
    }
}

int inheritance_write(struct inheritance *inheritance, struct error *error)
{
    uint8_t outline[MAX_OUTLINE_SIZE];
    struct codec codec = {.out = outline, .end = sizeof outline};
    codec_record(&codec, inheritance, visit_outline);

    const struct buffer *state = &inheritance->state;
    int fd = memfd_create("hulldown-handover", MFD_CLOEXEC);
    if (fd >= 0 && write(fd, outline, codec.at) == (ssize_t)codec.at &&
        write(fd, state->bytes, state->size) == (ssize_t)state->size) {
        return fd;
    }

    error_set(error, "can't write the handover: %s", strerror(errno));
    if (fd >= 0) {
        close(fd);
    }
    return -1;
}

static bool read_file(struct inheritance *inheritance, int fd)
{
    off_t size = lseek(fd, 0, SEEK_END);
    if (size <= 0) {
        return false;
    }

    struct buffer *state = &inheritance->state;
    *state = (struct buffer){memory_new(1, (size_t)size), (size_t)size, (size_t)size};
    struct codec codec = {.in = state->bytes, .end = state->size};
    codec.failed = pread(fd, state->bytes, state->size, 0) != size;
    codec_record(&codec, inheritance, visit_outline);
    buffer_consume(state, codec.at);
    return !codec.failed;
}

bool inheritance_take(struct inheritance *inheritance, struct error *error)
{
    const char *number = getenv(INHERITANCE_VARIABLE);
    *inheritance = (struct inheritance){.is_given = number != NULL};
    for (int i = 0; i < HEIRLOOM_COUNT; i++) {
        inheritance->fds[i] = -1;
    }
    if (number == NULL) {
        return true;
    }

    int64_t fd;
    if (!text_to_int(number, 0, INT_MAX, &fd) || !read_file(inheritance, (int)fd)) {
        return FAIL(error, INHERITANCE_VARIABLE " names no handover that this version can read");
    }
    close((int)fd);
    unsetenv(INHERITANCE_VARIABLE);
    inheritance_pass_fds(inheritance, false);
    return true;
}

void inheritance_pass_fds(const struct inheritance *inheritance, bool passes)
{
    for (int i = 0; i < HEIRLOOM_COUNT; i++) {
        if (inheritance->fds[i] >= 0) {
            fcntl(inheritance->fds[i], F_SETFD, passes ? 0 : FD_CLOEXEC);
        }
    }
}

void inheritance_release(struct inheritance *inheritance)
{
    if (inheritance->state.bytes != NULL) {
        sodium_memzero(inheritance->state.bytes, inheritance->state.capacity);
    }
    buffer_release(&inheritance->state);
}
