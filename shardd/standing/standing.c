#include "shardd/standing/standing.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/clock.h"
#include "shardd/rooms/members.h"
#include "shardd/standing/charter_rows.h"
#include "shardd/standing/starts.h"
#include "shardd/standing/upkeep.h"

struct roster_job {
    struct job job;
    struct standing_rooms *standing;
    struct charters stored;
};

void standing_init(struct standing_rooms *standing, struct people_state *people)
{
    *standing = (struct standing_rooms){people, people->rooms};
    charter_rows_read(store_database(people->store), &people->rooms->charters);
}

/* A crash may restore the room of a charter that had just been revoked. */
static void close_rooms(struct rooms *rooms, bool only_orphans, enum refusal reason)
{
    struct room *room;
    TAILQ_FOREACH (room, &rooms->all, links.all) {
        if (room->lobby.policy->is_standing && !room->closed &&
            (!only_orphans || rooms_charter_of(rooms, room) == NULL)) {
            members_close_room(rooms, room, reason);
        }
    }
}

void standing_close_all(struct standing_rooms *standing)
{
    close_rooms(standing->rooms, false, REFUSAL_SHUTTING_DOWN);
    standing->seen_s = 0;
}

static uint32_t version_of(const struct rooms *rooms)
{
    return rooms->version + rooms->war->version + rooms->players->version;
}

void standing_review(struct standing_rooms *standing)
{
    struct rooms *rooms = standing->rooms;
    standing->due_ms = NEVER_MS;
    if (rooms->context->stage != SHARD_OPEN) {
        return;
    }

    for (int i = 0; i < rooms->charters.count; i++) {
        struct charter *charter = &rooms->charters.all[i];
        struct room *room = upkeep_tend(standing->people->talk, charter);
        if (room != NULL) {
            int64_t due_ms = starts_advance(standing->people, charter, room);
            standing->due_ms = MIN(standing->due_ms, due_ms);
        }
    }
    standing->seen_version = version_of(rooms);
    standing->seen_s = context_wall_s(rooms->context);
}

void standing_revoke(struct standing_rooms *standing, const char *folded)
{
    struct charters *charters = &standing->rooms->charters;
    const struct charter *charter = charters_find(charters, folded);
    if (charter != NULL) {
        charter_rows_post_removal(standing->people->store, charter);
        ARRAY_REMOVE(charters, (int)(charter - charters->all));
    }
}

void standing_note_name_gone(struct standing_rooms *standing)
{
    standing->has_stale_rosters = standing->rooms->charters.count > 0;
}

static void release_rosters(struct job *job)
{
    struct charters *stored = &CONTAINER_OF(job, struct roster_job, job)->stored;
    free(stored->all);
    *stored = (struct charters){0};
}

static enum job_progress read_rosters(struct job *job, struct database *database, bool writable)
{
    (void)writable;
    release_rosters(job);
    charter_rows_read(database, &CONTAINER_OF(job, struct roster_job, job)->stored);
    return JOB_FINISHED;
}

static void take_rosters(struct job *job)
{
    const struct roster_job *read = CONTAINER_OF(job, struct roster_job, job);
    struct standing_rooms *standing = read->standing;
    for (int i = 0; i < read->stored.count && !job->failed; i++) {
        struct charter *stored = &read->stored.all[i];
        struct charter *charter = charters_find(&standing->rooms->charters, stored->name.folded);
        if (charter != NULL) {
            charter_take_roster(charter, &stored->roster);
        }
    }

    standing->is_reading = false;
    standing->rooms->version++;
    release_rosters(job);
}

static void ask_for_rosters(struct standing_rooms *standing)
{
    struct roster_job read = {.job = {.run = read_rosters,
                                      .finish = take_rosters,
                                      .abandon = release_rosters,
                                      .gives_up_ms = NEVER_MS},
                              .standing = standing};
    standing->has_stale_rosters = false;
    standing->is_reading = true;
    STORE_SUBMIT_COPY(standing->people->store, &read);
}

/* It looks again in any turn that is in a new second. A shard with people on it has such turns
 * anyway, so a step of the wall clock is noticed without a timer. */
int64_t standing_advance(struct standing_rooms *standing)
{
    struct rooms *rooms = standing->rooms;
    if (standing->has_stale_rosters && !standing->is_reading) {
        ask_for_rosters(standing);
    }
    if (standing->seen_s == 0) {
        close_rooms(rooms, true, REFUSAL_ROOM_CLOSED);
    }

    if (standing->seen_version != version_of(rooms) || rooms->context->now_ms >= standing->due_ms ||
        standing->seen_s != context_wall_s(rooms->context)) {
        standing_review(standing);
    }
    return standing->due_ms;
}
