#include "tests/bench/load/crowd.h"

#include <signal.h>
#include <sys/epoll.h>

#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"

enum {
    OPENED_PER_TURN = 32,

    /* Enough for everyone, or a generator that is short of time would act more than it listens. */
    EVENTS_PER_TURN = 8192,
    GATHER_PATIENCE_MS = 90000,
    END_PATIENCE_MS = 15000,
    /* Predicting every frame for everyone would cost more than the shard does. */
    SAMPLED_PLAYERS = 64,
};

static volatile sig_atomic_t interrupted;

static void note_interruption(int number)
{
    interrupted = 1;
    signal(number, SIG_DFL);
}

void crowd_wake(struct load_client *load_client, int64_t at_ms)
{
    struct crowd *crowd = load_client->crowd;
    at_ms = CLAMP(at_ms, crowd->wheel_ms + 1, crowd->wheel_ms + WHEEL_MS - 1);
    if (at_ms >= load_client->wakes_ms) {
        return;
    }

    if (load_client->wakes_ms != NEVER_MS) {
        LIST_REMOVE(load_client, wheel_link);
    }
    load_client->wakes_ms = at_ms;
    LIST_INSERT_HEAD(&crowd->wheel[at_ms % WHEEL_MS], load_client, wheel_link);
}

static void take_turn(struct load_client *load_client)
{
    LIST_REMOVE(load_client, wheel_link);
    load_client->wakes_ms = NEVER_MS;
    load_client_act(load_client);
}

static void turn(struct crowd *crowd)
{
    struct epoll_event events[EVENTS_PER_TURN];
    int count = epoll_wait(crowd->epoll_fd, events, EVENTS_PER_TURN, 1);
    for (int i = 0; i < count; i++) {
        struct load_client *load_client = events[i].data.ptr;
        if (load_client->link.client == NULL) {
            continue;
        }

        /* One whose time has come acts now, while it is in the cache and its news is fresh. */
        link_read(&load_client->link);
        crowd->now_ms = load_client->link.now_ms;
        if (load_client->wakes_ms <= crowd->now_ms) {
            take_turn(load_client);
        } else {
            load_client_hear(load_client);
        }
    }

    crowd->now_ms = clock_now_ms();
    for (int64_t until_ms = crowd->now_ms; crowd->wheel_ms < until_ms;) {
        crowd->wheel_ms++;
        for (struct load_client *load_client;
             (load_client = LIST_FIRST(&crowd->wheel[crowd->wheel_ms % WHEEL_MS])) != NULL;) {
            take_turn(load_client);
        }
    }
}

static void enter_stage(struct crowd *crowd, enum run_stage stage)
{
    crowd->stage = stage;
    for (struct load_client *load_client = crowd->load_clients;
         load_client < crowd->load_clients + crowd->count; load_client++) {
        if (stage == RUN_ENDING) {
            figures_add_traffic(&crowd->figures, &load_client->link);
        }
        load_client->link.bytes_received = 0;
        load_client->link.bytes_sent = 0;
        crowd_wake(load_client, crowd->now_ms + load_client->number % 100);
    }
}

static bool gather(struct crowd *crowd, struct error *error)
{
    int64_t deadline_ms = crowd->now_ms + GATHER_PATIENCE_MS;
    while (!interrupted && crowd->settled < crowd->count && crowd->now_ms < deadline_ms &&
           crowd->figures.trouble[0] == '\0') {
        for (int i = 0; i < OPENED_PER_TURN && crowd->opened < crowd->count; i++) {
            if (!load_client_open(&crowd->load_clients[crowd->opened++], error)) {
                return false;
            }
        }
        turn(crowd);
        if (crowd->plan->habit == HABIT_PERSIST && crowd->opened == crowd->count) {
            /* Not all of them will ever settle. */
            return true;
        }
    }

    /* After a refusal the others still get a moment, so that the count of those who joined is fair.
     */
    for (deadline_ms = crowd->now_ms + MS_PER_S;
         crowd->settled < crowd->count && crowd->now_ms < deadline_ms;) {
        turn(crowd);
    }
    return true;
}

static void play(struct crowd *crowd)
{
    int64_t began_ms = crowd->now_ms;
    enter_stage(crowd, RUN_PLAYING);

    while (!interrupted && (crowd->figures.joined > 0 || crowd->plan->habit == HABIT_PERSIST) &&
           crowd->now_ms < began_ms + (int64_t)crowd->plan->seconds * MS_PER_S &&
           crowd->figures.dropped < crowd->count) {
        turn(crowd);
    }
    crowd->figures.seconds = (double)MAX(crowd->now_ms - began_ms, 1) / MS_PER_S;

    int64_t deadline_ms = crowd->now_ms + END_PATIENCE_MS;
    enter_stage(crowd, RUN_ENDING);
    while (crowd->finished < crowd->opened && crowd->now_ms < deadline_ms) {
        turn(crowd);
    }
}

static bool prepare(struct crowd *crowd, struct error *error)
{
    const struct plan *plan = crowd->plan;
    struct path folder = path_user_folder(USER_DATA);
    struct path secret = path_join(folder.text, "load.key");
    if (!address_resolve(&crowd->addresses, plan->address, DEFAULT_SHARD_PORT, error) ||
        !library_open(&crowd->library, plan->assets, error) ||
        !file_make_folder(folder.text, 0700, error) ||
        !key_load_or_create(&crowd->secret, secret.text, error)) {
        return false;
    }

    /* Each player has a socket of their own. */
    file_raise_limit();

    /* An odd stride takes the sample from all places in a room. */
    int stride = (crowd->count - 1) / SAMPLED_PLAYERS + 1;
    for (int i = 0; i < crowd->count; i++) {
        struct load_client *load_client = &crowd->load_clients[i];
        *load_client = (struct load_client){.crowd = crowd,
                                            .owner = load_client - i % plan->players,
                                            .number = i + 1,
                                            .random = (uint64_t)i,
                                            .wakes_ms = NEVER_MS};
        load_client->forecasts =
            i % (stride | 1) == 0 ? memory_new(PREDICTED_TICKS, sizeof(struct forecast)) : NULL;
    }
    return true;
}

bool crowd_run(const struct plan *plan, struct figures *figures, struct error *error)
{
    struct crowd *crowd = memory_new(1, sizeof *crowd);
    crowd->plan = plan;
    crowd->count = plan->rooms * plan->players;
    crowd->load_clients = memory_new((size_t)crowd->count, sizeof *crowd->load_clients);
    crowd->epoll_fd = epoll_create1(EPOLL_CLOEXEC);
    crowd->figures.players = crowd->count;
    crowd->now_ms = clock_now_ms();
    crowd->wheel_ms = crowd->now_ms;

    signal(SIGINT, note_interruption);
    bool ran = prepare(crowd, error) && gather(crowd, error);
    if (ran) {
        play(crowd);
    }

    for (int i = 0; i < crowd->count; i++) {
        load_client_close(&crowd->load_clients[i]);
        free(crowd->load_clients[i].forecasts);
    }
    *figures = crowd->figures;
    figures->arrived = crowd->opened;
    close(crowd->epoll_fd);
    library_close(&crowd->library);
    free(crowd->load_clients);
    free(crowd);
    return ran;
}
