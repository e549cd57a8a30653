/* The open connections that are not a game's, in the order of their last requests. When there are
 * too many, in all or from one address, the stalest is cut, so that no number of slow ones keeps a
 * newcomer out. On the server's thread. */
#pragma once

#include <sys/queue.h>

#include "base/index.h"
#include "proto/transport/address.h"

struct caller_list {
    TAILQ_HEAD(, caller) all;
    int count;
};

struct callers {
    int most;
    struct caller_list everyone;
    struct index origins;
};

void callers_init(struct callers *callers, int most);

/* `most_from_there` is 0 for no limit. */
struct caller *callers_add(struct callers *callers, int fd, const struct address *peer,
                           int most_from_there);
void callers_note_request(struct callers *callers, struct caller *caller);

/* It no longer counts, and is never cut. */
void callers_release(struct callers *callers, struct caller *caller);

/* Before its descriptor is closed. */
void callers_free(struct callers *callers, struct caller *caller);
