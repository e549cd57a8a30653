#include "shardd/upgrade/freeze.h"

#include "base/log.h"
#include "shardd/people/people.h"
#include "shardd/rooms/room_handover.h"
#include "shardd/runtime/runtime.h"
#include "shardd/shard/name_check.h"

/* With the rest of an upgrade, this stays under the half second after which clients hold the
 * picture. */
enum {
    STORE_PATIENCE_MS = 250
};

void freeze_stop_matches(struct shard *shard)
{
    struct room *room;
    TAILQ_FOREACH (room, &shard->rooms.all, links.all) {
        if (room->match != NULL) {
            match_set_paused(room->match, true);
        }
    }
    TAILQ_FOREACH (room, &shard->rooms.all, links.all) {
        if (room->match != NULL && room->runner != NULL) {
            shard->context.host->join_match(shard->context.host, room->runner);
            room->runner = NULL;
        }
    }
}

/* Mail leads to more: a match that ends, for one, has its connections recalled and is then stopped.
 */
static void settle_matches(struct shard *shard, bool all)
{
    for (bool is_quiet = false; !is_quiet; all = false) {
        runtime_read_queues(shard);
        is_quiet = true;

        struct room *room;
        TAILQ_FOREACH (room, &shard->rooms.all, links.all) {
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
    for (int64_t deadline_ms =
             shard->context.host->await_store(shard->context.host) + STORE_PATIENCE_MS;
         ;) {
        settle_matches(shard, false);
        if (store_is_idle(shard->store)) {
            return true;
        }
        if (shard->context.host->await_store(shard->context.host) > deadline_ms) {
            return false;
        }
    }
}

bool freeze_shard(struct shard *shard, struct error *error)
{
    if (shard->context.stage > SHARD_DRAINING) {
        return FAIL(error, "the shard is stopped; start it first, or restart the daemon");
    }
    if (store_is_stalled(shard->store)) {
        return FAIL(error, "the database is not taking writes");
    }

    freeze_stop_matches(shard);
    settle_matches(shard, true);
    if (!await_idle_store(shard)) {
        freeze_thaw(shard);
        return FAIL(error, "the database is busy; try again in a moment");
    }

    /* Last, because a login that the store has just answered may have begun a new wait. */
    name_check_cancel_waits(shard);
    return true;
}

void freeze_thaw(struct shard *shard)
{
    struct room *room;
    TAILQ_FOREACH (room, &shard->rooms.all, links.all) {
        if (room->match == NULL) {
            continue;
        }

        match_set_paused(room->match, false);
        room->runner = shard->context.host->run_match(shard->context.host, room->match, room->id);
        if (room->runner == NULL) {
            log_warning("the match in %s ends here: no thread to spare", room->name);
            room_post(room, (struct mail){.kind = MAIL_END});
        }
    }
    settle_matches(shard, false);
}

void freeze_abandon(struct shard *shard)
{
    people_abandon(&shard->people);
    votes_clear(&shard->order.votes);
    room_handover_abandon(&shard->rooms);
    while (!TAILQ_EMPTY(&shard->players.all)) {
        players_free(&shard->players, TAILQ_FIRST(&shard->players.all));
    }
    sessions_free_all(&shard->sessions);
}
