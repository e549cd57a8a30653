/* One simulated player: its connection, and which of its parts acts when. */
#include <sodium.h>
#include <string.h>
#include <sys/epoll.h>

#include "base/clock.h"
#include "base/text.h"
#include "room/sim/arena/random.h"
#include "tests/bench/load/combat.h"
#include "tests/bench/load/comeback.h"
#include "tests/bench/load/crowd.h"
#include "tests/bench/load/gathering.h"
#include "tests/bench/load/measure.h"

enum {
    LEAST_STAY_MS = 500,
    MOST_STAY_MS = 4000,
    AWAIT_MATCH_MS = 100,
    LEAST_CHAT_GAP_MS = 2000,
    MOST_CHAT_GAP_MS = 30000,
};

static void set_flag(bool *flag, int *count)
{
    *count += !*flag;
    *flag = true;
}

void load_client_drop(struct load_client *load_client, const char *reason)
{
    struct crowd *crowd = load_client->crowd;
    if (crowd->figures.trouble[0] == '\0') {
        TEXT_FORMAT(crowd->figures.trouble, "%s%d: %s", crowd->plan->prefix, load_client->number,
                    reason);
    }
    if (load_client->joined) {
        set_flag(&load_client->dropped, &crowd->figures.dropped);
    }
    set_flag(&load_client->finished, &crowd->finished);
    load_client_close(load_client);
}

bool load_client_open(struct load_client *load_client, struct error *error)
{
    struct crowd *crowd = load_client->crowd;
    const struct plan *plan = crowd->plan;
    struct client_config config = {
        .addresses = crowd->addresses, .library = &crowd->library, .is_impatient = !plan->redials};
    uint8_t secret[KEY_SIZE];
    TEXT_FORMAT(config.name, "%s%d", plan->prefix, load_client->number);
    crypto_generichash(secret, sizeof secret, (const uint8_t *)config.name, strlen(config.name),
                       crowd->secret.secret, KEY_SIZE);
    config.key = key_from_secret(secret);
    if (!link_open(&load_client->link, &config, plan->simulates ? &plan->faults : NULL, error)) {
        return false;
    }

    load_client->link.on_snapshot = measure_snapshot;
    load_client->opened_ms = load_client->link.now_ms;
    load_client->leaves_ms = NEVER_MS;
    load_client->notices_seen = 0;
    load_client->asked_for_room = false;
    load_client->asked_for_point = false;
    load_client->asked_for_preset = false;
    load_client->asked_to_go = false;
    load_client->seated = false;
    load_client->traced = (struct trace_marks){0};
    load_client->matches_begun = 0;
    load_client->snapshot_ms = 0;
    load_client->receipt = (struct receipt){0};
    epoll_ctl(crowd->epoll_fd, EPOLL_CTL_ADD, load_client->link.socket.fd,
              &(struct epoll_event){.events = EPOLLIN, .data.ptr = load_client});
    crowd_wake(load_client, link_advance(&load_client->link));
    return true;
}

void load_client_close(struct load_client *load_client)
{
    if (load_client->link.client != NULL) {
        struct figures *figures = &load_client->crowd->figures;
        figures->rounds_saved += load_client->link.client->progress.rounds_saved;
        figures->rejected_datagrams += load_client->link.client->dial.rejected_datagrams;
        figures->altered_datagrams += load_client->link.altered_datagrams;
        figures->altered_accepted += load_client->link.altered_accepted;
        if (load_client->crowd->stage == RUN_PLAYING) {
            figures_add_traffic(figures, &load_client->link);
        }
        link_close(&load_client->link, FAREWELL_LEAVING);
    }
}

static void take_seat(struct load_client *load_client)
{
    struct crowd *crowd = load_client->crowd;
    load_client->seated = true;
    set_flag(&load_client->joined, &crowd->figures.joined);
    histogram_add(&crowd->figures.join_ms, (double)(crowd->now_ms - load_client->opened_ms));
    for (int i = 1; i < crowd->plan->players && load_client->owner == load_client; i++) {
        crowd_wake(&load_client[i], 0);
    }
}

/* The round that the end cuts short is saved too, unless it was still frozen. */
static void wind_up(struct load_client *load_client)
{
    struct client *client = load_client->link.client;
    const struct play *play = client->play;

    /* Nobody can end a playlist's match, so they just go. */
    bool just_goes = load_client->crowd->plan->playlist != PLAYLIST_NONE;
    if (client->location == AT_MATCH && !just_goes) {
        if (load_client->owner == load_client && !load_client->asked_to_end) {
            load_client->asked_to_end = client_request(client, MESSAGE_END_MATCH, NULL);
        }
    } else if (just_goes || play == NULL || play->rounds_saved >= play->own_rounds) {
        set_flag(&load_client->finished, &load_client->crowd->finished);
    }
}

/* A playlist rolls on by itself. The wait is no gap in its snapshots, and receipts start afresh. */
static void await_match(struct load_client *load_client)
{
    load_client->snapshot_ms = 0;
    load_client->receipt = (struct receipt){0};
    crowd_wake(load_client, load_client->crowd->now_ms + AWAIT_MATCH_MS);
}

static void chat(struct load_client *load_client)
{
    int64_t now_ms = load_client->crowd->now_ms;
    if (now_ms >= load_client->chats_ms) {
        client_say(load_client->link.client, CHAT_ROOM, "Good hunting");
        load_client->chats_ms =
            now_ms + random_between(&load_client->random, LEAST_CHAT_GAP_MS, MOST_CHAT_GAP_MS);
    }
}

static void take_part(struct load_client *load_client)
{
    struct crowd *crowd = load_client->crowd;
    struct client *client = load_client->link.client;
    if (client->location == AT_SHARD_SCREEN && !load_client->asked_for_room) {
        gathering_find_room(load_client);
    }
    if (client->location != AT_SHARD_SCREEN && !load_client->seated) {
        take_seat(load_client);
    }

    bool is_playing = client->location == AT_MATCH && !client->progress.awaits_match &&
                      !client->room.paused &&
                      prediction_has_begun(load_client_prediction(load_client));
    if (crowd->plan->playlist != PLAYLIST_NONE && !is_playing) {
        await_match(load_client);
    } else if (client->location == AT_LOBBY && !load_client->asked_to_go &&
               gathering_join_crew(load_client)) {
        gathering_get_ready(load_client);
    }
    if (!is_playing) {
        return;
    }

    set_flag(&load_client->has_played, &crowd->figures.played);

    /* The clock starts with the play, and not with the countdown before it. */
    if (load_client_prediction(load_client)->confirmed->phase != PHASE_FREEZE ||
        crowd->plan->habit == HABIT_CHURN) {
        set_flag(&load_client->settled, &crowd->settled);
    }
    if (crowd->plan->chats) {
        chat(load_client);
    }
    combat_act(load_client);
    if (load_client->forecasts != NULL) {
        measure_frame(load_client);
    }
    if (crowd->plan->habit == HABIT_CHURN && load_client->leaves_ms == NEVER_MS) {
        load_client->leaves_ms =
            crowd->now_ms + random_between(&load_client->random, LEAST_STAY_MS, MOST_STAY_MS);
    }
}

/* Why this player counts as dropped, or NULL. */
static const char *trouble(const struct load_client *load_client)
{
    const struct client *client = load_client->link.client;
    bool churns = load_client->crowd->plan->habit == HABIT_CHURN;
    if (client->stage == CLIENT_CLOSED) {
        return client->farewell_text;
    }
    if (client->logins > 0 && client->stage != CLIENT_ONLINE &&
        !load_client->crowd->plan->redials) {
        return "the link timed out";
    }

    /* A notice may only say that the shard has another version. */
    bool is_harmless =
        (client->notice.refusal == REFUSAL_NONE && client->location != AT_SHARD_SCREEN) ||
        (churns && client->notice.refusal == REFUSAL_OWNER_LEFT) ||
        client->notice.count == load_client->notices_seen;
    return client->notice.count > 0 && !is_harmless ? client->notice.text : NULL;
}

void load_client_act(struct load_client *load_client)
{
    struct crowd *crowd = load_client->crowd;
    bool ending = crowd->stage == RUN_ENDING;
    if (load_client->opened_ms == 0) {
        return;
    }
    if (crowd->plan->habit == HABIT_CHURN && !ending && !load_client->finished) {
        comeback_churn(load_client);
    }
    if (crowd->plan->habit == HABIT_PERSIST && !load_client->finished) {
        comeback_persist(load_client);
    }
    if (load_client->link.client == NULL) {
        if (ending) {
            set_flag(&load_client->finished, &crowd->finished);
        }
        return;
    }

    if (load_client->link.simulates) {
        link_advance(&load_client->link);
    }
    trace_client(crowd->plan->trace, &load_client->traced, load_client->link.client);
    if (trouble(load_client) != NULL && !load_client->finished) {
        load_client_drop(load_client, trouble(load_client));
        return;
    }

    if (ending) {
        wind_up(load_client);
    } else if (load_client->link.client->stage == CLIENT_ONLINE &&
               crowd->plan->habit != HABIT_IDLE) {
        take_part(load_client);
    } else if (load_client->link.client->stage == CLIENT_ONLINE && !load_client->seated) {
        take_seat(load_client);
        set_flag(&load_client->settled, &crowd->settled);
    }
    crowd_wake(load_client, link_advance(&load_client->link));
}

void load_client_hear(struct load_client *load_client)
{
    /* A snapshot alone changes no plan, and acting on each would be a tenth of the whole cost. */
    bool is_playing = load_client->settled && load_client->crowd->stage != RUN_ENDING &&
                      !load_client->link.simulates && !load_client->traced.awaits_play;
    if (!is_playing ||
        connection_due_ms(&load_client->link.client->connection) <= load_client->crowd->now_ms) {
        load_client_act(load_client);
    }
}
