#include "tests/bench/load/comeback.h"

#include "base/clock.h"
#include "room/sim/arena/random.h"

enum {
    RETURN_MS = 200,
    LEAST_RETRY_MS = 5000,
    MOST_RETRY_MS = 15000,
};

void comeback_churn(struct load_client *load_client)
{
    struct crowd *crowd = load_client->crowd;
    const struct client *client = load_client->link.client;
    struct error error;
    if (client != NULL && (crowd->now_ms >= load_client->leaves_ms ||
                           (load_client->seated && client->location == AT_SHARD_SCREEN))) {
        load_client_close(load_client);
        load_client->leaves_ms =
            crowd->now_ms + RETURN_MS + (int64_t)(load_client->owner == load_client) * RETURN_MS;
    } else if (client == NULL && crowd->now_ms >= load_client->leaves_ms &&
               !load_client_open(load_client, &error)) {
        load_client_drop(load_client, error.text);
    }
    crowd_wake(load_client, load_client->leaves_ms);
}

static void retry_later(struct load_client *load_client)
{
    load_client->retries_ms = load_client->crowd->now_ms +
                              random_between(&load_client->random, LEAST_RETRY_MS, MOST_RETRY_MS);
}

static void note_refusal(struct load_client *load_client)
{
    struct figures *figures = &load_client->crowd->figures;
    const struct client *client = load_client->link.client;
    bool is_refused = client->farewell == REFUSAL_BUSY_FOR_LOGINS;
    if (client->stage == CLIENT_CLOSED && client->logins == 0 &&
        (is_refused || client->farewell == REFUSAL_TOO_MANY_HANDSHAKES)) {
        ++*(is_refused ? &figures->refused_logins : &figures->unanswered_logins);
        load_client_close(load_client);
        retry_later(load_client);
    } else if (client->notice.count != load_client->notices_seen &&
               client->notice.refusal == REFUSAL_BUSY_FOR_MATCHES) {
        load_client->notices_seen = client->notice.count;
        figures->refused_matches++;
        retry_later(load_client);
    }
}

void comeback_persist(struct load_client *load_client)
{
    struct crowd *crowd = load_client->crowd;
    if (load_client->link.client != NULL) {
        note_refusal(load_client);
    }
    if (load_client->retries_ms == 0 || crowd->stage == RUN_ENDING) {
        return;
    }
    if (crowd->now_ms < load_client->retries_ms) {
        crowd_wake(load_client, load_client->retries_ms);
        return;
    }

    struct error error;
    const struct client *client = load_client->link.client;
    load_client->retries_ms = 0;
    if (client == NULL) {
        if (!load_client_open(load_client, &error)) {
            load_client_drop(load_client, error.text);
        }
    } else if (client->location == AT_SHARD_SCREEN) {
        load_client->asked_for_room = false;
    } else if (load_client->owner == load_client) {
        load_client->asked_to_go = false;
    }
}
