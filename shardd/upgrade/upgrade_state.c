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
    struct upgrade_state *upgrade_state = record;
    CODEC_ANY(codec, upgrade_state->is_trial);
    CODEC_ANY(codec, upgrade_state->port_is_fixed);
    CODEC_ANY(codec, upgrade_state->frozen_ms);

    int64_t count = codec_between(codec, HANDED_COUNT, 0, HANDED_COUNT);
    for (int i = 0; i < count; i++) {
        CODEC_RANGE(codec, upgrade_state->fds[i], -1, INT_MAX);
    }
}

int upgrade_state_write(struct upgrade_state *upgrade_state, struct error *error)
{
    uint8_t outline[MAX_OUTLINE_SIZE];
    struct codec codec = {.out = outline, .end = sizeof outline};
    codec_record(&codec, upgrade_state, visit_outline);

    const struct buffer *state = &upgrade_state->state;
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

static bool read_file(struct upgrade_state *upgrade_state, int fd)
{
    off_t size = lseek(fd, 0, SEEK_END);
    if (size <= 0) {
        return false;
    }

    struct buffer *state = &upgrade_state->state;
    *state = (struct buffer){memory_new(1, (size_t)size), (size_t)size, (size_t)size};
    struct codec codec = {.in = state->bytes, .end = state->size};
    codec.failed = pread(fd, state->bytes, state->size, 0) != size;
    codec_record(&codec, upgrade_state, visit_outline);
    buffer_consume(state, codec.at);
    return !codec.failed;
}

bool upgrade_state_take(struct upgrade_state *upgrade_state, struct error *error)
{
    const char *number = getenv(UPGRADE_STATE_VARIABLE);
    *upgrade_state = (struct upgrade_state){.is_given = number != NULL};
    for (int i = 0; i < HANDED_COUNT; i++) {
        upgrade_state->fds[i] = -1;
    }
    if (number == NULL) {
        return true;
    }

    int64_t fd;
    if (!text_to_int(number, 0, INT_MAX, &fd) || !read_file(upgrade_state, (int)fd)) {
        return FAIL(error, UPGRADE_STATE_VARIABLE " names no handover that this version can read");
    }
    close((int)fd);
    unsetenv(UPGRADE_STATE_VARIABLE);
    upgrade_state_pass_fds(upgrade_state, false);
    return true;
}

void upgrade_state_pass_fds(const struct upgrade_state *upgrade_state, bool passes)
{
    for (int i = 0; i < HANDED_COUNT; i++) {
        if (upgrade_state->fds[i] >= 0) {
            fcntl(upgrade_state->fds[i], F_SETFD, passes ? 0 : FD_CLOEXEC);
        }
    }
}

void upgrade_state_release(struct upgrade_state *upgrade_state)
{
    if (upgrade_state->state.bytes != NULL) {
        sodium_memzero(upgrade_state->state.bytes, upgrade_state->state.capacity);
    }
    buffer_release(&upgrade_state->state);
}
