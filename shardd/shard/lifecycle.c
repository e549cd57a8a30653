#include "shardd/shard/lifecycle.h"

#include "base/clock.h"
#include "base/log.h"
#include "shardd/admin/command.h"
#include "shardd/cluster/remote_shards.h"
#include "shardd/rooms/room.h"

enum {
    GOODBYE_PATIENCE_MS = 1000,
    CHECK_EVERY_MS = 50,
};

static void tell_matches(struct shard *shard, enum mail_kind kind)
{
    struct room *room;
    TAILQ_FOREACH (room, &shard->rooms, link) {
        if (room_live_match(room) != NULL) {
            match_post(room->match, &(struct mail){.kind = kind}, NULL, 0);
        }
    }
}

void lifecycle_drain(struct shard *shard)
{
    shard->exits = true;
    if (shard->stage == SHARD_OPEN) {
        log_info("draining: %d matches are left to finish", shard->match_count);
        shard->stage = SHARD_DRAINING;
        tell_matches(shard, MAIL_WIND_UP);
    }
}

void lifecycle_stop(struct shard *shard)
{
    if (shard->stage >= SHARD_STOPPING) {
        return;
    }
    shard->stage = SHARD_STOPPING;
    shard->stopping_since_ms = shard->now_ms;

    /* Matches end first, so that nobody counts as having walked out of one. */
    tell_matches(shard, MAIL_END);

    struct player *player;
    TAILQ_FOREACH (player, &shard->players, link) {
        if (player->session != NULL) {
            session_dismiss(shard, player->session, REFUSAL_SHUTTING_DOWN);
        }
    }
    while (!TAILQ_EMPTY(&shard->players)) {
        player_remove(shard, TAILQ_FIRST(&shard->players));
    }
}

bool lifecycle_start(struct shard *shard, struct error *error)
{
    if (shard->stage == SHARD_STOPPING || (shard->stage == SHARD_STOPPED && shard->exits)) {
        return FAIL(error, "the shard is still stopping");
    }
    if (shard->stage == SHARD_STOPPED && !shard->host->open_port(shard->host, error)) {
        return false;
    }

    if (shard->stage == SHARD_DRAINING) {
        log_info("the drain is called off");
        tell_matches(shard, MAIL_PLAY_ON);
    }

    shard->stage = SHARD_OPEN;
    shard->exits = false;
    return true;
}

/* Everyone hears the real reason before an owner's departure can close their room. */
static void send_away_idlers(struct shard *shard)
{
    struct player *player;
    TAILQ_FOREACH (player, &shard->players, link) {
        if (player->session != NULL &&
            (player->room == NULL || room_is_idle(shard, player->room)) &&
            !directory_send_away(shard, player)) {
            session_dismiss(shard, player->session, REFUSAL_SHUTTING_DOWN);
        }
    }

    struct player *next;
    for (player = TAILQ_FIRST(&shard->players); player != NULL; player = next) {
        next = TAILQ_NEXT(player, link);
        if (player->room == NULL || room_is_idle(shard, player->room)) {
            player_remove(shard, player);
        }
    }
}

int64_t lifecycle_advance(struct shard *shard)
{
    if (shard->stage == SHARD_DRAINING && shard->now_ms >= shard->sweep_due_ms) {
        send_away_idlers(shard);
    }
    if (shard->stage == SHARD_DRAINING && shard->player_count == 0) {
        lifecycle_stop(shard);
    }

    bool all_heard = TAILQ_EMPTY(&shard->sessions) ||
                     shard->now_ms - shard->stopping_since_ms >= GOODBYE_PATIENCE_MS;
    if (shard->stage == SHARD_STOPPING && shard->room_count == 0 && all_heard) {
        session_free_all(shard);
        shard->host->close_port(shard->host);
        shard->stage = SHARD_STOPPED;
    }
    if (shard->stage == SHARD_STOPPED) {
        command_resume_all(shard);
    }
    return shard->stage == SHARD_STOPPING ? shard->now_ms + CHECK_EVERY_MS : NEVER_MS;
}
