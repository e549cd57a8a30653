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

struct tab {
    struct queue_item item;
    LIST_ENTRY(tab) link;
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
    LIST_HEAD(, tab) tabs;
};

static void hang_up(struct tab *tab)
{
    MHD_upgrade_action(tab->handle, MHD_UPGRADE_ACTION_CLOSE);
    free(tab);
}

static void take_leave(struct browser *browser)
{
    struct tab *tab = CONTAINER_OF(browser, struct tab, browser);
    LIST_REMOVE(tab, link);
    hang_up(tab);
}

/* NULL if there is room for them. */
static const char *find_objection(const struct play_desk *desk, const struct tab *newcomer)
{
    int players = 0;
    int neighbours = 0;
    const struct tab *other;
    LIST_FOREACH (other, &desk->tabs, link) {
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
        struct tab *tab = CONTAINER_OF(item, struct tab, item);
        const char *objection = find_objection(desk, tab);
        LIST_INSERT_HEAD(&desk->tabs, tab, link);
        tab->is_admitted = objection == NULL;
        browser_open(&tab->browser, tab->fd);
        if (objection != NULL) {
            browser_refuse(&tab->browser, objection);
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
    struct tab *tab = memory_new(1, sizeof *tab);
    *tab = (struct tab){
        .handle = handle,
        .fd = fd,
        .browser = {desk->hosting, booking->visitor, booking->destination, take_leave},
    };
    address_origin(&booking->visitor, tab->origin);

    pthread_mutex_lock(&desk->door);
    if (desk->is_shut || early_size > 0) {
        hang_up(tab);
    } else {
        queue_push(&desk->arrivals, &tab->item);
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

    struct tab *tab;
    LIST_FOREACH (tab, &desk->tabs, link) {
        browser_interrupt(&tab->browser);
    }
    while (!LIST_EMPTY(&desk->tabs)) {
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
