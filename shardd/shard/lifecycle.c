#include "shardd/shard/lifecycle.h"

#include "base/clock.h"
#include "base/log.h"
#include "shardd/people/people.h"
#include "shardd/players/transfer.h"
#include "shardd/shard/departure.h"

enum {
    GOODBYE_PATIENCE_MS = 1000,
    CHECK_EVERY_MS = 50,
};

static void tell_matches(struct shard *shard, enum mail_kind kind)
{
    struct room *room;
    TAILQ_FOREACH (room, &shard->rooms.all, links.all) {
        room_post(room, (struct mail){.kind = kind});
    }
}

void lifecycle_drain(struct shard *shard)
{
    shard->lifecycle.exits = true;
    if (shard->context.stage == SHARD_OPEN) {
        log_info("draining: %d matches are left to finish", shard->rooms.match_count);
        shard->context.stage = SHARD_DRAINING;
        tell_matches(shard, MAIL_WIND_UP);

        /* A paused match would never finish. */
        struct room *room;
        TAILQ_FOREACH (room, &shard->rooms.all, links.all) {
            room_set_paused(&shard->rooms, room, false);
        }
    }
}

void lifecycle_stop(struct shard *shard)
{
    if (shard->context.stage >= SHARD_STOPPING) {
        return;
    }
    shard->context.stage = SHARD_STOPPING;
    shard->lifecycle.stopping_since_ms = shard->context.now_ms;

    /* Matches end first, so that nobody counts as having walked out of one. */
    tell_matches(shard, MAIL_END);

    struct player *player;
    TAILQ_FOREACH (player, &shard->players.all, links.all) {
        player_dismiss(player, REFUSAL_SHUTTING_DOWN);
    }
    while (!TAILQ_EMPTY(&shard->players.all)) {
        departure_remove(shard, TAILQ_FIRST(&shard->players.all));
    }
    standing_close_all(&shard->standing);
}

bool lifecycle_start(struct shard *shard, struct error *error)
{
    if (shard->context.stage == SHARD_STOPPING ||
        (shard->context.stage == SHARD_STOPPED && shard->lifecycle.exits)) {
        return FAIL(error, "the shard is still stopping");
    }
    if (shard->context.stage == SHARD_STOPPED &&
        !shard->controls->open_port(shard->controls, error)) {
        return false;
    }

    if (shard->context.stage == SHARD_DRAINING) {
        log_info("the drain is called off");
        tell_matches(shard, MAIL_PLAY_ON);
    }

    shard->context.stage = SHARD_OPEN;
    shard->lifecycle.exits = false;
    return true;
}

static bool is_idle(const struct player *player, int64_t now_ms)
{
    return player->location != LOCATION_ROOM || room_is_idle(player->room, now_ms);
}

/* Leaders go first, so that their parties follow them to one shard. */
static void send_away_parties(struct shard *shard)
{
    struct player *player;
    TAILQ_FOREACH (player, &shard->players.all, links.all) {
        if (player->company.followers > 0 && player->session != NULL &&
            is_idle(player, shard->context.now_ms)) {
            transfer_to_any(&shard->players, player);
        }
    }
    people_advance(&shard->people);
}

/* Everyone hears the real reason before an owner's departure can close their room. */
static void send_away_idlers(struct shard *shard)
{
    struct player *player;
    TAILQ_FOREACH (player, &shard->players.all, links.all) {
        if (player->session != NULL && is_idle(player, shard->context.now_ms) &&
            !transfer_to_any(&shard->players, player)) {
            player_dismiss(player, REFUSAL_SHUTTING_DOWN);
        }
    }

    struct player *next;
    for (player = TAILQ_FIRST(&shard->players.all); player != NULL; player = next) {
        next = TAILQ_NEXT(player, links.all);
        if (is_idle(player, shard->context.now_ms)) {
            departure_remove(shard, player);
        }
    }
}

int64_t lifecycle_advance(struct shard *shard)
{
    if (shard->context.stage == SHARD_DRAINING && shard->context.now_ms >= shard->sweep_due_ms) {
        send_away_parties(shard);
        send_away_idlers(shard);
    }
    if (shard->context.stage == SHARD_DRAINING && shard->players.count == 0) {
        lifecycle_stop(shard);
    }

    bool all_heard =
        TAILQ_EMPTY(&shard->sessions.all) ||
        shard->context.now_ms - shard->lifecycle.stopping_since_ms >= GOODBYE_PATIENCE_MS;
    if (shard->context.stage == SHARD_STOPPING && shard->rooms.count == 0 && all_heard) {
        sessions_free_all(&shard->sessions);
        shard->controls->close_port(shard->controls);
        shard->context.stage = SHARD_STOPPED;
    }
    return shard->context.stage == SHARD_STOPPING ? shard->context.now_ms + CHECK_EVERY_MS
                                                  : NEVER_MS;
}
