#include "shardd/standing/starts.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "shardd/rooms/room_events.h"
#include "shardd/standing/calendar.h"
#include "shardd/standing/calls.h"
#include "shardd/standing/charter_rows.h"
#include "shardd/standing/upkeep.h"

enum {
    /* The wall clock is read in whole seconds, and not at every one. */
    CLOCK_SLACK_S = 2,
    PEOPLE_FOR_A_MATCH = 2,
};

void starts_count_down(struct talk *talk, const struct charter *charter, struct room *room,
                       int64_t delay_ms)
{
    if (room->lobby.starts_ms == NEVER_MS) {
        upkeep_brief(talk, charter, room);
    }
    room->lobby.starts_ms = MIN(room->lobby.starts_ms, talk->context->now_ms + delay_ms);
    rooms_note_change(talk->rooms, room, REFUSAL_NONE);
}

static bool awaits_start(const struct room *room)
{
    return room->match == NULL && room->lobby.starts_ms == NEVER_MS && !room_is_vacant(room);
}

static bool is_everyone_ready(const struct lobby *lobby)
{
    for (int i = 0; i < lobby->member_count; i++) {
        if (!lobby->members[i].ready) {
            return false;
        }
    }
    return lobby->member_count >= PEOPLE_FOR_A_MATCH || lobby->policy->has_fillers;
}

/* Moves the timetable on from a match that has begun, or is too late to. */
static void retire_past_start(struct people_state *people, struct charter *charter,
                              const struct room *room, int64_t now_s)
{
    struct timetable *timetable = &charter->timetable;
    int64_t past_s = timetable->starts_s;
    const struct match_standing *match = room->recovery.standing;
    bool has_begun = match != NULL && match->started_s >= past_s && now_s >= past_s;
    if (past_s == 0 || (!has_begun && now_s < past_s + START_GRACE_S)) {
        return;
    }

    if (!has_begun) {
        log_info("the scheduled match in %s is called off, as it couldn't start in time",
                 room->name);
    }
    timetable->starts_s = calendar_next_week(timetable, has_begun ? past_s : now_s - START_GRACE_S);
    timetable->is_near = false;
    charter_rows_post_next_start(people->store, charter, past_s);
}

/* Clients count down by themselves, so they are told again only if they would be wrong. */
static void show_countdown(struct rooms *rooms, struct room *room, int64_t starts_s, int64_t now_s)
{
    int64_t scheduled_ms =
        starts_s != 0 ? rooms->context->now_ms + (starts_s - now_s) * MS_PER_S : 0;
    if (llabs(scheduled_ms - room->scheduled_ms) >= (int64_t)CLOCK_SLACK_S * MS_PER_S) {
        room->scheduled_ms = scheduled_ms;
        rooms_note_change(rooms, room, REFUSAL_NONE);
    }
}

static void add_near_event(struct rooms *rooms, const struct charter *charter,
                           const struct room *room)
{
    int64_t starts_s = charter->timetable.starts_s;
    struct shard_event event = {.type = "battle_near", .post_by_s = starts_s};
    uint8_t hash[crypto_generichash_BYTES_MIN];
    char hex[2 * sizeof hash + 1];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)room->folded, strlen(room->folded), NULL,
                       0);
    TEXT_FORMAT(event.key, "near:%lld:%s", (long long)starts_s,
                sodium_bin2hex(hex, sizeof hex, hash, sizeof hash));

    char starts[CLOCK_TEXT_SIZE];
    const struct campaign *campaign = &room->catalog->campaign;
    int region = campaign_find_region(campaign, charter->rules.region);
    clock_format(starts_s, starts);
    room_events_add(rooms, room, event,
                    json_pack("{ss sI ss?}", "starts", starts, "starts_unix", (json_int_t)starts_s,
                              "region",
                              region != NO_REGION ? campaign->regions[region].name : NULL));
}

/* Once for each scheduled match in each run of the shard, as it comes near. */
static void note_near(struct charter *charter, int64_t left_s)
{
    charter->timetable.is_near = true;
    calls_reset(charter);
    log_info("the scheduled match in %s is near: %d s to go", charter->name.shown,
             (int)MAX(left_s, 0));
}

/* Returns the seconds until it next has something to do. */
static int64_t keep_appointment(struct people_state *people, struct charter *charter,
                                struct room *room, int64_t left_s)
{
    if (left_s > CALL_AHEAD_S) {
        charter->timetable.is_near = false;
        return left_s - CALL_AHEAD_S;
    }

    if (!charter->timetable.is_near) {
        note_near(charter, left_s);
        add_near_event(people->rooms, charter, room);
    }
    calls_make(people, charter, left_s);
    if (left_s > 0) {
        return left_s;
    }

    if (awaits_start(room)) {
        bool is_late = -left_s > CLOCK_SLACK_S || !room_is_idle(room, people->context->now_ms);
        starts_count_down(people->talk, charter, room, is_late ? LATE_START_S * MS_PER_S : 0);
    }
    return left_s + START_GRACE_S;
}

int64_t starts_advance(struct people_state *people, struct charter *charter, struct room *room)
{
    int64_t now_ms = people->context->now_ms;
    int64_t now_s = context_wall_s(people->context);
    retire_past_start(people, charter, room, now_s);

    int64_t starts_s = charter->timetable.starts_s;
    show_countdown(people->rooms, room, starts_s, now_s);
    if (starts_s != 0) {
        return now_ms + keep_appointment(people, charter, room, starts_s - now_s) * MS_PER_S;
    }

    if (!charter->roster.is_set && awaits_start(room) && room_is_idle(room, now_ms) &&
        is_everyone_ready(&room->lobby)) {
        starts_count_down(people->talk, charter, room, FORCED_START_MS);
    }
    return NEVER_MS;
}
