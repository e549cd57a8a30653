#include "shardd/history/lookout.h"

#include "base/clock.h"
#include "base/macros.h"
#include "shardd/rooms/room_events.h"

enum {
    /* Not for someone who only looks in. */
    WAIT_MS = 5000,
    LOOK_EVERY_MS = 1000,
    BETWEEN_CALLS_MS = 600 * MS_PER_S,
    CALL_IS_NEWS_S = 300,
};

/* One person, or one party's leader, whom anyone could come and play against. Otherwise NULL. */
static const struct player *find_waiter(const struct rooms *rooms, const struct room *room)
{
    const struct lobby *lobby = &room->lobby;
    const struct charter *charter = rooms_charter_of(rooms, room);
    bool is_open = !room->closed && !password_is_set(&room->password) &&
                   (charter == NULL || !charter->roster.is_set) &&
                   lobby_admits(lobby) == REFUSAL_NONE;
    if (!is_open) {
        return NULL;
    }

    const struct player *waiter = LIST_FIRST(&room->players);
    const struct player *player;
    LIST_FOREACH (player, &room->players, links.room) {
        if (player != waiter && !party_ties_match(player->company.tie, waiter->company.tie)) {
            return NULL;
        }
        waiter = player->company.followers > 0 ? player : waiter;
    }
    return waiter != NULL && waiter->session != NULL && !waiter->is_program ? waiter : NULL;
}

static void call(struct lookout *lookout, struct room *room, const struct player *waiter)
{
    const struct context *context = lookout->rooms->context;
    struct shard_event event = {.type = "player_waiting",
                                .player = waiter->account,
                                .post_by_s = context_wall_s(context) + CALL_IS_NEWS_S};
    room_events_add(lookout->rooms, room, event,
                    json_pack("{si}", "players", lobby_count_people(&room->lobby)));
    room->has_called_for_opponents = true;
    lookout->rests_until_ms = context->now_ms + BETWEEN_CALLS_MS;
}

/* Returns when they will have waited long enough. */
static int64_t look_at(struct lookout *lookout, struct room *room)
{
    int64_t now_ms = lookout->rooms->context->now_ms;
    const struct player *waiter = find_waiter(lookout->rooms, room);
    if (waiter == NULL) {
        room->unopposed_since_ms = 0;
        room->has_called_for_opponents = room->has_called_for_opponents && !room_is_vacant(room);
        return NEVER_MS;
    }

    room->unopposed_since_ms = room->unopposed_since_ms != 0 ? room->unopposed_since_ms : now_ms;
    int64_t calls_ms = MAX(room->unopposed_since_ms + WAIT_MS, lookout->rests_until_ms);
    if (!room->has_called_for_opponents && now_ms >= calls_ms) {
        call(lookout, room, waiter);
    }
    return room->has_called_for_opponents ? NEVER_MS : calls_ms;
}

int64_t lookout_advance(struct lookout *lookout)
{
    struct rooms *rooms = lookout->rooms;
    int64_t now_ms = rooms->context->now_ms;
    if (rooms->context->stage != SHARD_OPEN) {
        return NEVER_MS; /* nobody could come */
    }

    if (rooms->version != lookout->seen_version) {
        lookout->seen_version = rooms->version;
        lookout->due_ms = MIN(lookout->due_ms, now_ms + LOOK_EVERY_MS);
    }
    if (now_ms < lookout->due_ms) {
        return lookout->due_ms;
    }

    lookout->due_ms = NEVER_MS;
    struct room *room;
    TAILQ_FOREACH (room, &rooms->all, links.all) {
        int64_t due_ms = look_at(lookout, room);
        lookout->due_ms = MIN(lookout->due_ms, due_ms);
    }
    return lookout->due_ms;
}
