#include "web/http/callers.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "base/memory.h"

struct caller_origin {
    uint8_t ip[IP_SIZE];
    struct caller_list callers;
    struct index_entry entry;
};

struct caller {
    int fd;
    struct caller_origin *origin; /* NULL once it has been released */
    TAILQ_ENTRY(caller) among_all;
    TAILQ_ENTRY(caller) at_origin;
};

void callers_init(struct callers *callers, int most)
{
    *callers = (struct callers){most};
    TAILQ_INIT(&callers->everyone.all);
}

static void link_caller(struct callers *callers, struct caller *caller)
{
    TAILQ_INSERT_TAIL(&callers->everyone.all, caller, among_all);
    TAILQ_INSERT_TAIL(&caller->origin->callers.all, caller, at_origin);
    callers->everyone.count++;
    caller->origin->callers.count++;
}

static void unlink_caller(struct callers *callers, struct caller *caller)
{
    TAILQ_REMOVE(&callers->everyone.all, caller, among_all);
    TAILQ_REMOVE(&caller->origin->callers.all, caller, at_origin);
    callers->everyone.count--;
    caller->origin->callers.count--;
}

void callers_release(struct callers *callers, struct caller *caller)
{
    struct caller_origin *origin = caller->origin;
    if (origin == NULL) {
        return;
    }

    unlink_caller(callers, caller);
    caller->origin = NULL;
    if (origin->callers.count == 0) {
        index_remove(&callers->origins, &origin->entry);
        free(origin);
    }
}

/* The server then finds it closed, and frees it. */
static void cut_stalest(struct callers *callers, const struct caller_list *list)
{
    struct caller *stalest = TAILQ_FIRST(&list->all);
    shutdown(stalest->fd, SHUT_RDWR);
    callers_release(callers, stalest);
}

static struct caller_origin *origin_of(struct callers *callers, const struct address *peer)
{
    uint8_t ip[IP_SIZE];
    address_origin(peer, ip);
    struct caller_origin *origin = index_find(&callers->origins, ip, IP_SIZE);
    if (origin == NULL) {
        origin = memory_new(1, sizeof *origin);
        memcpy(origin->ip, ip, IP_SIZE);
        TAILQ_INIT(&origin->callers.all);
        index_add(&callers->origins, &origin->entry, origin->ip, IP_SIZE, origin);
    }
    return origin;
}

struct caller *callers_add(struct callers *callers, int fd, const struct address *peer,
                           int most_from_there)
{
    struct caller *caller = memory_new(1, sizeof *caller);
    *caller = (struct caller){fd, origin_of(callers, peer)};
    link_caller(callers, caller);

    if (most_from_there > 0 && caller->origin->callers.count > most_from_there) {
        cut_stalest(callers, &caller->origin->callers);
    } else if (callers->everyone.count > callers->most) {
        cut_stalest(callers, &callers->everyone);
    }
    return caller;
}

void callers_note_request(struct callers *callers, struct caller *caller)
{
    if (caller->origin != NULL) {
        unlink_caller(callers, caller);
        link_caller(callers, caller);
    }
}

void callers_free(struct callers *callers, struct caller *caller)
{
    callers_release(callers, caller);
    free(caller);
}
