#include "web/play/desk.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/queue.h"
#include "web/play/browser.h"
#include "web/play/handshake.h"

/* What the server's thread keeps between a request and the switch of protocols. */
struct booking {
    struct play_desk *desk;
    struct address visitor;
    struct destination destination;
};

struct caller {
    struct queue_item item;
    LIST_ENTRY(caller) link;
    struct MHD_UpgradeResponseHandle *handle; /* which owns the descriptor */
    int fd;
    uint8_t origin[IP_SIZE];
    bool is_admitted;
    struct browser browser;
};

struct play_desk {
    struct queue arrivals; /* bounded by the server's connections */
    pthread_mutex_t door;  /* so that none arrives after the last have been taken */
    bool is_shut;

    /* The games' thread's. */
    struct hosting *hosting;
    struct event *on_arrival;
    int max_players;
    int max_per_address;
    LIST_HEAD(, caller) callers;
};

static void hang_up(struct caller *caller)
{
    MHD_upgrade_action(caller->handle, MHD_UPGRADE_ACTION_CLOSE);
    free(caller);
}

static void take_leave(struct browser *browser)
{
    struct caller *caller = CONTAINER_OF(browser, struct caller, browser);
    LIST_REMOVE(caller, link);
    hang_up(caller);
}

/* NULL if there is room for them. */
static const char *find_objection(const struct play_desk *desk, const struct caller *newcomer)
{
    int players = 0;
    int neighbours = 0;
    const struct caller *other;
    LIST_FOREACH (other, &desk->callers, link) {
        if (other->is_admitted) {
            players++;
            neighbours += memcmp(other->origin, newcomer->origin, IP_SIZE) == 0 ? 1 : 0;
        }
    }

    if (players >= desk->max_players) {
        return "This site has as many players as it can take. Try again in a few minutes.";
    }
    if (desk->max_per_address > 0 && neighbours >= desk->max_per_address) {
        return "Too many players are connected from your address. Close a tab, and try again.";
    }
    return NULL;
}

static void admit_arrivals(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct play_desk *desk = context;
    for (struct queue_item *item = queue_take(&desk->arrivals); item != NULL; item = item->next) {
        struct caller *caller = CONTAINER_OF(item, struct caller, item);
        const char *objection = find_objection(desk, caller);
        LIST_INSERT_HEAD(&desk->callers, caller, link);
        caller->is_admitted = objection == NULL;
        browser_open(&caller->browser, caller->fd);
        if (objection != NULL) {
            browser_refuse(&caller->browser, objection);
        }
    }
}

/* A client may send nothing before the handshake's answer, so one with early bytes is dropped. */
static void take_socket(void *context, struct MHD_Connection *connection, void *request,
                        const char *early, size_t early_size, MHD_socket fd,
                        struct MHD_UpgradeResponseHandle *handle)
{
    (void)connection, (void)request, (void)early;
    const struct booking *booking = context;
    struct play_desk *desk = booking->desk;
    struct caller *caller = memory_new(1, sizeof *caller);
    *caller = (struct caller){
        .handle = handle,
        .fd = fd,
        .browser = {desk->hosting, booking->visitor, booking->destination, take_leave},
    };
    address_origin(&booking->visitor, caller->origin);

    pthread_mutex_lock(&desk->door);
    if (desk->is_shut || early_size > 0) {
        hang_up(caller);
    } else {
        queue_push(&desk->arrivals, &caller->item);
    }
    pthread_mutex_unlock(&desk->door);
}

void play_desk_receive(struct play_desk *desk, const struct http_request *request,
                       const struct destination *destination, struct http_reply *reply)
{
    struct booking *booking = memory_new(1, sizeof *booking);
    *booking = (struct booking){desk, request->visitor, *destination};
    if (handshake_answer(request, reply, take_socket, booking)) {
        reply->upgrade_context = booking;
    } else {
        free(booking);
    }
}

struct play_desk *play_desk_open(struct hosting *hosting, int max_players, int max_per_address)
{
    struct play_desk *desk = memory_new(1, sizeof *desk);
    if (!queue_init(&desk->arrivals, max_players, true)) {
        free(desk);
        return NULL;
    }

    pthread_mutex_init(&desk->door, NULL);
    desk->hosting = hosting;
    desk->max_players = max_players;
    desk->max_per_address = max_per_address;
    desk->on_arrival = event_new(hosting->loop, desk->arrivals.wake_fd, EV_READ | EV_PERSIST,
                                 admit_arrivals, desk);
    event_add(desk->on_arrival, NULL);
    return desk;
}

void play_desk_send_all_away(struct play_desk *desk)
{
    pthread_mutex_lock(&desk->door);
    desk->is_shut = true;
    pthread_mutex_unlock(&desk->door);
    admit_arrivals(-1, 0, desk);

    struct caller *caller;
    LIST_FOREACH (caller, &desk->callers, link) {
        browser_interrupt(&caller->browser);
    }
    while (!LIST_EMPTY(&desk->callers)) {
        hosting_turn(desk->hosting);
    }
}

void play_desk_close(struct play_desk *desk)
{
    event_free(desk->on_arrival);
    queue_destroy(&desk->arrivals);
    pthread_mutex_destroy(&desk->door);
    free(desk);
}
