#include "shardd/runtime/runtime.h"

#include <limits.h>

#include "base/clock.h"
#include "base/memory.h"
#include "shardd/admin/command_run.h"
#include "shardd/people/people.h"
#include "shardd/records/sanction_rows.h"
#include "shardd/rooms/asset_reload.h"
#include "shardd/rooms/room_match.h"
#include "shardd/rooms/room_timers.h"
#include "shardd/runtime/events.h"
#include "shardd/sessions/traffic.h"
#include "shardd/shard/departure.h"
#include "shardd/shard/lifecycle.h"

enum {
    SWEEP_EVERY_MS = 500
};

struct shard *runtime_new_shard(const struct shard_setup *setup, struct error *error)
{
    struct shard *shard = memory_new(1, sizeof *shard);
    struct context *context = &shard->context;
    if (!rooms_init(&shard->rooms, context, &shard->players, &shard->war, &shard->events,
                    setup->catalog)) {
        error_set(error, "too many open files");
        free(shard);
        return NULL;
    }

    context->host = setup->host;
    context->settings = *setup->settings;
    shard->controls = setup->controls;
    shard->store = setup->store;
    events_connect(shard);

    shard->cluster = cluster_new(context, shard->store, &shard->cluster_events, setup->key);
    sessions_init(&shard->sessions, context, &shard->session_events, setup->key);
    players_init(&shard->players, context, shard->cluster);
    shard->attendance = (struct attendance){&shard->players, shard->store};
    shard->screen = (struct shard_screen_state){&shard->players, &shard->rooms};
    shard->talk = (struct talk){context, &shard->rooms, &shard->screen};
    people_init(&shard->people, shard->store, &shard->talk);
    order_init(&shard->order, shard->store, &shard->talk);
    war_init(&shard->war, context, shard->store, shard->cluster, &shard->rooms.catalogs.newest);
    standing_init(&shard->standing, &shard->people);
    shard->bulletins = (struct bulletins){&shard->talk, &shard->war};
    shard->events = (struct event_log){context, shard->store};
    shard->herald = (struct herald){context, shard->store, &shard->rooms.catalogs.newest};
    shard->lookout = (struct lookout){&shard->rooms};
    shard->publication = (struct publication){shard->store, &shard->rooms};
    shard->rounds = (struct rounds){context, shard->store, &shard->rooms};
    shard->replays = (struct replays){context, shard->store, &shard->rooms};
    checkpoints_init(&shard->checkpoints, &shard->rooms, shard->store, setup->key);
    queue_init(&shard->lifecycle.awaiting_stop, INT_MAX, false);

    struct database *database = store_database(shard->store);
    struct sanctions loaded = {0};
    sanction_rows_load(database, &loaded);
    sanctions_replace(&shard->players.sanctions, &loaded);
    if (database->failure != SQLITE_OK) {
        error_set(error, "can't read the bans, the war or the standing rooms: %s",
                  database->error.text);
        runtime_free_shard(shard);
        return NULL;
    }
    return shard;
}

void runtime_free_shard(struct shard *shard)
{
    lifecycle_stop(shard);
    cluster_free(shard->cluster);
    people_clear(&shard->people);
    votes_clear(&shard->order.votes);
    sessions_destroy(&shard->sessions);
    players_destroy(&shard->players);
    replays_destroy(&shard->replays);
    rooms_destroy(&shard->rooms);
    chat_clear(&shard->screen.chat);
    queue_destroy(&shard->lifecycle.awaiting_stop);
    free(shard);
}

void runtime_receive(struct shard *shard, struct datagram *datagram)
{
    shard->context.now_ms = MAX(shard->context.now_ms, datagram->arrived_ms);
    if (!status_query_receive(&shard->status_query, &shard->rooms, datagram)) {
        traffic_receive(&shard->sessions, datagram);
    }
}

static void take_mail(struct shard *shard, struct mail *mail)
{
    switch (mail->kind) {
    case MAIL_ROUND:
        checkpoints_save_round(&shard->checkpoints, &shard->rounds, match_room(mail->match), mail);
        break;
    case MAIL_JOURNAL:
        replays_take_journal(&shard->replays, match_room(mail->match), mail);
        break;
    case MAIL_SEATED:
        room_match_note_seat(&shard->rooms, match_room(mail->match), mail);
        break;
    case MAIL_OVER:
        room_match_finish(&shard->rooms, match_room(mail->match));
        break;
    case MAIL_STOPPED:
        room_match_free(&shard->rooms, match_room(mail->match));
        break;
    default:
        traffic_take_mail(&shard->sessions, mail);
        break;
    }
}

void runtime_read_queues(struct shard *shard)
{
    for (struct queue_item *item = queue_take(&shard->rooms.mail); item != NULL;) {
        struct mail *mail = CONTAINER_OF(item, struct mail, item);
        item = item->next;
        take_mail(shard, mail);
        free(mail);
    }
    store_finish_jobs(shard->store);
}

/* Returns when the next is due. With nothing that could time out, that is never. */
static int64_t sweep(struct shard *shard)
{
    if (shard->context.now_ms >= shard->sweep_due_ms) {
        shard->sweep_due_ms = shard->context.now_ms + SWEEP_EVERY_MS;
        traffic_sweep(&shard->sessions);
        departure_sweep(shard);
        asset_reload_sweep(&shard->rooms, &shard->sessions);
    }

    bool is_empty = TAILQ_EMPTY(&shard->sessions.all) && shard->players.count == 0 &&
                    shard->sessions.acceptor.pending_count == 0 &&
                    shard->context.stage != SHARD_DRAINING;
    return is_empty ? NEVER_MS : shard->sweep_due_ms;
}

static void note_due(int64_t *soonest_ms, int64_t due_ms)
{
    *soonest_ms = MIN(*soonest_ms, due_ms);
}

int64_t runtime_advance(struct shard *shard, int64_t now_ms)
{
    struct context *context = &shard->context;
    context->now_ms = MAX(context->now_ms, now_ms);
    runtime_read_queues(shard);

    /* Each of these may make work for those after it. */
    int64_t soonest_ms = NEVER_MS;
    note_due(&soonest_ms, cluster_advance(shard->cluster));
    note_due(&soonest_ms, replays_advance(&shard->replays));
    note_due(&soonest_ms, backfill_advance(&shard->backfill, shard->store, context->now_ms));
    note_due(&soonest_ms, lifecycle_advance(shard));
    if (context->stage == SHARD_STOPPED) {
        command_resume_all(shard);
    }
    note_due(&soonest_ms, sweep(shard));
    attendance_advance(&shard->attendance);
    note_due(&soonest_ms, war_advance(&shard->war));
    bulletins_advance(&shard->bulletins);
    note_due(&soonest_ms, publication_advance(&shard->publication));
    note_due(&soonest_ms, order_advance(&shard->order));
    note_due(&soonest_ms, standing_advance(&shard->standing));
    note_due(&soonest_ms, people_advance(&shard->people));
    note_due(&soonest_ms, room_timers_advance(&shard->rooms, rounds_have_capacity(&shard->rounds)));
    note_due(&soonest_ms, lookout_advance(&shard->lookout));
    note_due(&soonest_ms,
             herald_advance(&shard->herald, shard->events.news_version + shard->war.version));
    note_due(&soonest_ms, checkpoints_advance(&shard->checkpoints));
    note_due(&soonest_ms, shard_screen_advance(&shard->screen));
    note_due(&soonest_ms, cluster_advance_post(shard->cluster));
    note_due(&soonest_ms, traffic_flush(&shard->sessions));
    return soonest_ms;
}
