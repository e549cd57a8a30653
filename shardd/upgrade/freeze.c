/* Bringing a shard to rest, and setting it going again. */
#include "base/log.h"
#include "shardd/cluster/lease.h"
#include "shardd/upgrade/handover.h"
#include "shardd/players/player.h"
#include "shardd/rooms/room.h"
#include "shardd/sessions/session.h"

/* With the rest of an upgrade, this stays under the half second after which clients hold the
 * picture. */
enum {
    STORE_PATIENCE_MS = 250
};

static void pause_matches(struct shard *shard)
{
    struct room *room;
    TAILQ_FOREACH (room, &shard->rooms, link) {
        if (room->match != NULL) {
            match_set_paused(room->match, true);
        }
    }
    TAILQ_FOREACH (room, &shard->rooms, link) {
        if (room->match != NULL) {
            shard->host->join_match(shard->host, room->runner);
            room->runner = NULL;
        }
    }
}

/* Mail breeds mail: a match that ends, for one, has its connections recalled and is then stopped.
 */
static void settle_matches(struct shard *shard, bool all)
{
    for (bool is_quiet = false; !is_quiet; all = false) {
        shard_read_queues(shard);
        is_quiet = true;

        struct room *room;
        TAILQ_FOREACH (room, &shard->rooms, link) {
            if (room->match != NULL && room->runner == NULL &&
                (all || match_has_mail(room->match))) {
                match_settle(room->match);
                is_quiet = false;
            }
        }
    }
}

/* Returns whether it became so in time. */
static bool await_idle_store(struct shard *shard)
{
    for (int64_t deadline_ms = shard->host->await_store(shard->host) + STORE_PATIENCE_MS;;) {
        settle_matches(shard, false);
        if (store_is_idle(shard->store)) {
            return true;
        }
        if (shard->host->await_store(shard->host) > deadline_ms) {
            return false;
        }
    }
}

bool handover_freeze(struct shard *shard, struct error *error)
{
    if (shard->stage > SHARD_DRAINING) {
        return FAIL(error, "the shard is stopped; start it first, or restart the daemon");
    }
    if (store_is_stalled(shard->store)) {
        return FAIL(error, "the database is not taking writes");
    }

    admission_turn_all_away(shard);
    pause_matches(shard);
    settle_matches(shard, true);
    if (!await_idle_store(shard)) {
        handover_thaw(shard);
        return FAIL(error, "the database is busy; try again in a moment");
    }
    return true;
}

void handover_thaw(struct shard *shard)
{
    struct room *room;
    TAILQ_FOREACH (room, &shard->rooms, link) {
        if (room->match == NULL) {
            continue;
        }

        match_set_paused(room->match, false);
        room->runner = shard->host->run_match(shard->host, room->match, room->id);
        if (room->runner == NULL) {
            log_warning("the match in %s ends here: no thread to spare", room->name);
            room_end_match(room);
        }
    }
    settle_matches(shard, false);
}

void handover_abandon(struct shard *shard)
{
    while (!TAILQ_EMPTY(&shard->players)) {
        TAILQ_FIRST(&shard->players)->session = NULL;
        player_free(shard, TAILQ_FIRST(&shard->players));
    }
    while (!TAILQ_EMPTY(&shard->rooms)) {
        struct room *room = TAILQ_FIRST(&shard->rooms);
        if (room->match != NULL) {
            match_free(room->match);
        }
        room_free(shard, room);
    }
    shard->match_count = 0;
    session_free_all(shard);
}
