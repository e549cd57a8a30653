#include "shardd/rooms/room_timers.h"

#include "base/clock.h"
#include "room/lobby/crew.h"
#include "shardd/rooms/battles.h"
#include "shardd/rooms/match_admission.h"
#include "shardd/rooms/members.h"
#include "shardd/rooms/muster.h"
#include "shardd/rooms/room_match.h"
#include "shardd/rooms/room_view.h"
#include "shardd/sessions/session_send.h"

static bool has_everyone_back(const struct room *room)
{
    const struct player *player;
    LIST_FOREACH (player, &room->players, links.room) {
        if (player->session == NULL) {
            return false;
        }
    }
    return true;
}

/* Returns when a restored match goes on at the latest, if it is still waiting. */
static int64_t await_people(struct rooms *rooms, struct room *room)
{
    int64_t goes_on_ms = room->recovery.goes_on_ms;
    if (goes_on_ms == 0) {
        return NEVER_MS;
    }
    if (rooms->context->now_ms < goes_on_ms && !has_everyone_back(room)) {
        return goes_on_ms;
    }

    room->recovery.goes_on_ms = 0;
    room_set_paused(rooms, room, false);
    return NEVER_MS;
}

/* The setting may have been switched off, or the room given a region, since they came. */
static void send_out_programs(struct rooms *rooms, struct room *room)
{
    struct player *next;
    for (struct player *player = LIST_FIRST(&room->players); player != NULL && !room->closed;
         player = next) {
        next = LIST_NEXT(player, links.room);
        if (muster_excludes(rooms, room, player)) {
            members_send_out(rooms, player, REFUSAL_NO_PROGRAMS);
        }
    }
}

static void follow_settings(struct rooms *rooms)
{
    bool admits_programs = rooms->context->settings.programs_anywhere;
    if (rooms->admitted_programs == admits_programs) {
        return;
    }

    rooms->admitted_programs = admits_programs;
    struct room *room;
    TAILQ_FOREACH (room, &rooms->all, links.all) {
        send_out_programs(rooms, room);
    }
}

/* Returns when it next needs to. A start waits until the last match's thread has gone. */
static int64_t advance(struct rooms *rooms, struct room *room, bool has_capacity)
{
    int64_t now_ms = rooms->context->now_ms;
    send_out_programs(rooms, room);
    if (room->match == NULL && now_ms >= room->lobby.starts_ms) {
        room_match_start(rooms, room, has_capacity);
    }
    for (member_id asker; !room->closed && (asker = crew_lapse_swap(&room->lobby, now_ms)) != 0;) {
        session_refuse(room_find_player(room, asker)->session, MESSAGE_ASK_SWAP,
                       REFUSAL_SWAP_LAPSED);
        rooms_note_change(rooms, room, REFUSAL_NONE);
    }

    int64_t wait_ms = await_people(rooms, room);
    int64_t view_ms = room_view_advance(room, now_ms);
    int64_t start_ms = room->match == NULL ? room->lobby.starts_ms : NEVER_MS;
    if (start_ms <= now_ms) {
        /* It waits its turn, which only the next reading of the load can bring. */
        start_ms = rooms->admission.due_ms;
    }
    int64_t lapse_ms = room->closed ? NEVER_MS : crew_next_lapse_ms(&room->lobby);
    return MIN(MIN(wait_ms, view_ms), MIN(start_ms, lapse_ms));
}

int64_t room_timers_advance(struct rooms *rooms, bool has_capacity)
{
    follow_settings(rooms);
    battles_advance(rooms);
    int64_t soonest_ms = match_admission_advance(rooms);
    struct room *next;
    for (struct room *room = TAILQ_FIRST(&rooms->busy); room != NULL; room = next) {
        int64_t due_ms = advance(rooms, room, has_capacity);
        soonest_ms = MIN(soonest_ms, due_ms);
        next = TAILQ_NEXT(room, links.busy);

        if (due_ms == NEVER_MS) {
            TAILQ_REMOVE(&rooms->busy, room, links.busy);
            room->links.is_busy = false;
            if (room->closed && room->match == NULL) {
                rooms_free(rooms, room);
            }
        }
    }
    return soonest_ms;
}
