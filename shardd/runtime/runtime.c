#include "shardd/shard/shard.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "shardd/cluster/cluster.h"
#include "shardd/rooms/catalogs.h"
#include "shardd/social/shard_screen.h"
#include "shardd/shard/lifecycle.h"
#include "shardd/rooms/room.h"

#include <limits.h>

enum {
    /* Matches leave players' messages in their channels while this many wait here. */
    MAIL_LIMIT = 4096,
    SWEEP_EVERY_MS = 500,
    STUCK_AFTER_MS = 5000,
    /* Connections that have yet to log in, or are being told why they can't. */
    MAX_GREETERS = 4096,
    MAX_GREETERS_PER_ORIGIN = 64,
};

static bool may_begin_handshake(struct acceptor *acceptor, const struct address *from,
                                int64_t now_ms)
{
    struct shard *shard = CONTAINER_OF(acceptor, struct shard, acceptor);
    if (shard->greeter_count >= MAX_GREETERS ||
        !allowance_spend(&shard->handshakes, &rate_shard_handshakes, now_ms)) {
        return false;
    }
    if (shard->settings.max_per_address == 0) {
        return true;
    }

    struct origin *origin = origins_get(&shard->origins, from);
    if (origin->greeters < MAX_GREETERS_PER_ORIGIN &&
        allowance_spend(&origin->handshakes, &rate_origin_handshakes, now_ms)) {
        return true;
    }

    /* One noisy address must not use up everyone's share. */
    allowance_refund(&shard->handshakes, &rate_shard_handshakes);
    return false;
}

struct shard *shard_new(struct host *host, const struct settings *settings,
                        const struct catalog *catalog, struct store *store,
                        const struct key_pair *key, struct error *error)
{
    struct shard *shard = memory_new(1, sizeof *shard);
    if (!queue_init(&shard->mail, MAIL_LIMIT, true)) {
        error_set(error, "too many open files");
        free(shard);
        return NULL;
    }

    shard->host = host;
    shard->settings = *settings;
    shard->catalog = catalog;
    shard->store = store;
    acceptor_init(&shard->acceptor, key);
    shard->acceptor.may_begin = may_begin_handshake;
    TAILQ_INIT(&shard->sessions);
    TAILQ_INIT(&shard->busy_sessions);
    TAILQ_INIT(&shard->players);
    TAILQ_INIT(&shard->rooms);
    TAILQ_INIT(&shard->busy_rooms);
    TAILQ_INIT(&shard->hall.players);
    queue_init(&shard->awaiting_stop, INT_MAX, false);

    struct database *database = store_database(store);
    sanctions_load(&shard->sanctions, database);
    if (database->failure != SQLITE_OK) {
        error_set(error, "can't read the bans: %s", database->error.text);
        shard_free(shard);
        return NULL;
    }
    return shard;
}

void shard_free(struct shard *shard)
{
    lifecycle_stop(shard);
    cluster_free(shard);
    session_free_all(shard);

    queue_destroy(&shard->awaiting_stop);
    edition_free_all(shard);
    sanctions_free(&shard->sanctions);
    acceptor_destroy(&shard->acceptor);
    origins_sweep(&shard->origins, NEVER_MS);
    chat_clear(&shard->hall.chat);
    queue_destroy(&shard->mail);
    free(shard);
}

void shard_receive(struct shard *shard, struct datagram *datagram)
{
    struct handshake_result handshake;
    shard->now_ms = MAX(shard->now_ms, datagram->arrived_ms);

    if (datagram_is_sealed(datagram)) {
        session_route(shard, datagram);
    } else if (acceptor_receive(&shard->acceptor, datagram, shard->host->sink, &handshake)) {
        session_open(shard, &handshake);
    }
}

void shard_read_queues(struct shard *shard)
{
    for (struct queue_item *item = queue_take(&shard->mail); item != NULL;) {
        struct mail *mail = CONTAINER_OF(item, struct mail, item);
        item = item->next;
        room_take_mail(shard, mail);
        free(mail);
    }

    for (struct queue_item *item = queue_take(store_finished(shard->store)); item != NULL;) {
        struct job *job = CONTAINER_OF(item, struct job, item);
        item = item->next;
        if (job->finish != NULL) {
            job->finish(job, shard);
        }
        free(job);
    }
}

/* Returns when the next is due. With nothing that could time out, that is never. */
static int64_t sweep(struct shard *shard)
{
    if (shard->now_ms >= shard->sweep_due_ms) {
        shard->sweep_due_ms = shard->now_ms + SWEEP_EVERY_MS;
        session_sweep(shard);
        player_sweep(shard);
        edition_sweep(shard);
        acceptor_expire(&shard->acceptor, shard->now_ms);
        origins_sweep(&shard->origins, shard->now_ms);
    }

    bool is_empty = TAILQ_EMPTY(&shard->sessions) && shard->player_count == 0 &&
                    shard->acceptor.pending_count == 0 && shard->stage != SHARD_DRAINING;
    return is_empty ? NEVER_MS : shard->sweep_due_ms;
}

int64_t shard_advance(struct shard *shard, int64_t now_ms)
{
    shard->now_ms = MAX(shard->now_ms, now_ms);
    shard_read_queues(shard);

    /* Each of these may make work for those after it. */
    int64_t cluster_ms = cluster_advance(shard);
    int64_t replays_ms = replays_advance(shard);
    int64_t backfill_ms = backfill_advance(&shard->backfill, shard->store, shard->now_ms);
    int64_t stage_ms = lifecycle_advance(shard);
    int64_t sweep_ms = sweep(shard);
    int64_t rooms_ms = room_advance_all(shard);
    int64_t hall_ms = hall_advance(shard);
    int64_t sessions_ms = session_flush_all(shard);
    return MIN(MIN(MIN(stage_ms, sweep_ms), MIN(rooms_ms, replays_ms)),
               MIN(MIN(hall_ms, sessions_ms), MIN(cluster_ms, backfill_ms)));
}

void shard_note_settings(struct shard *shard)
{
    shard->settings_version++;
    shard->replays.prunes_ms = 0;
    hall_note_change(shard);
}

void shard_describe(const struct shard *shard, struct shard_profile *profile)
{
    const struct settings *settings = &shard->settings;
    profile->room_defaults = room_default_settings(shard);
    profile->reconnect_grace = settings->reconnect_grace;
    TEXT_COPY(profile->name, settings->name);
    TEXT_COPY(profile->motd, settings->motd);
    TEXT_COPY(profile->operator_contact, settings->operator_contact);
}

const struct room *shard_find_stuck_room(const struct shard *shard)
{
    const struct room *room;
    TAILQ_FOREACH (room, &shard->rooms, link) {
        int64_t ticked_ms = room->match != NULL ? match_ticked_ms(room->match) : 0;
        if (ticked_ms != 0 && shard->now_ms - ticked_ms > STUCK_AFTER_MS) {
            return room;
        }
    }
    return NULL;
}
