#include "shardd/players/attendance.h"

#include "base/clock.h"

enum {
    TAGS = 1 << 15,
    MOST_ON_A_SHARD = 1 << 20, /* that another is believed to have */

    /* So that on a full shard the turn of the hour holds up no login or round. */
    COUNTED_AT_ONCE = 250,
    COUNT_EVERY_MS = 500,
};

struct visit_job {
    struct job job;
    int64_t account;
    struct visit_row visit;
};

static enum job_progress write_visit(struct job *job, struct database *database, bool writable)
{
    const struct visit_job *noted = CONTAINER_OF(job, struct visit_job, job);
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    visit_rows_write(database, noted->account, &noted->visit);
    return JOB_FINISHED;
}

/* People only. */
static int count_online(const struct players *players)
{
    int online = players->count - players->program_count;
    CLUSTER_FOREACH_OTHER (other, players->cluster) {
        /* Those who are on their way there are still counted here. */
        online +=
            CLAMP(other->summary.player_count - other->summary.program_count - other->players_sent,
                  0, MOST_ON_A_SHARD);
    }
    return online;
}

static void save(const struct attendance *attendance, struct player *player, int64_t seen_s,
                 int online)
{
    player->visit.seen_s = MAX(player->visit.seen_s, seen_s);
    player->visit.online_when_seen = online;

    struct visit_job noted = {
        .job = {.run = write_visit,
                .gives_up_ms = attendance->players->context->now_ms + JOB_PATIENCE_MS},
        .account = player->account,
        .visit = player->visit};
    STORE_SUBMIT_COPY(attendance->store, &noted);
}

static void begin(const struct attendance *attendance, struct player *player, enum way_in way,
                  int online)
{
    const struct context *context = attendance->players->context;
    int64_t now_s = context_wall_s(context);
    player->visit = (struct visit_row){.started_s = now_s,
                                       .tag = (int32_t)(context->now_ms % TAGS),
                                       .way = way,
                                       .online_at_start = online};
    save(attendance, player, now_s, online);
}

void attendance_note_departure(struct attendance *attendance, struct player *player)
{
    if (player->visit.started_s == 0) {
        return;
    }

    int64_t now_s = context_wall_s(attendance->players->context);
    int64_t ended_s = player->silent_since_s != 0 ? player->silent_since_s : now_s;
    player->visit.is_over = true;

    /* How many are here now says nothing of an earlier hour. */
    bool is_this_hour = ended_s / S_PER_HOUR == now_s / S_PER_HOUR;
    save(attendance, player, ended_s, is_this_hour ? count_online(attendance->players) : 1);
}

void attendance_note_login(struct attendance *attendance, struct player *player, bool has_moved)
{
    enum way_in way = player->session->way_in;
    int64_t now_s = context_wall_s(attendance->players->context);

    /* The shard that sent them may not have said yet that they have left it. */
    int online = MAX(count_online(attendance->players) - (has_moved ? 1 : 0), 1);
    if (player->visit.started_s == 0 || player->visit.way != way) {
        attendance_note_departure(attendance, player);
        begin(attendance, player, way, online);
    } else if (player->visit.seen_s / S_PER_HOUR < now_s / S_PER_HOUR) {
        save(attendance, player, now_s, online);
    }
    player->silent_since_s = 0;
}

void attendance_note_silence(struct attendance *attendance, struct player *player, int64_t heard_ms)
{
    const struct context *context = attendance->players->context;
    player->silent_since_s = context_wall_s(context) - (context->now_ms - heard_ms) / MS_PER_S;
}

/* Returns whether it got through them all. */
static bool count_stayers(const struct attendance *attendance, int64_t now_s)
{
    int online = count_online(attendance->players);
    int counted = 0;
    struct player *player;
    TAILQ_FOREACH (player, &attendance->players->all, links.all) {
        if (player->session == NULL || player->visit.seen_s / S_PER_HOUR >= now_s / S_PER_HOUR) {
            continue;
        }
        if (counted++ == COUNTED_AT_ONCE) {
            return false;
        }

        if (player->visit.started_s == 0) {
            begin(attendance, player, WAY_UNKNOWN, online);
        } else {
            save(attendance, player, now_s, online);
        }
    }
    return true;
}

void attendance_advance(struct attendance *attendance)
{
    const struct context *context = attendance->players->context;
    if (attendance->players->count == 0 || context->now_ms < attendance->due_ms) {
        return;
    }

    attendance->due_ms = context->now_ms + COUNT_EVERY_MS;
    int64_t now_s = context_wall_s(context);
    if (now_s / S_PER_HOUR != attendance->counted_hour && count_stayers(attendance, now_s)) {
        attendance->counted_hour = now_s / S_PER_HOUR;
    }
}
