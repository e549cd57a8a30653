#include "shardd/rooms/quick_play.h"

#include "base/clock.h"
#include "base/text.h"
#include "shardd/players/transfer.h"
#include "shardd/rooms/members.h"

/* Prefers the fullest room, so that strangers meet; and of those, one that is about to start. */
enum {
    APPEAL_PER_MEMBER = 2,
    APPEAL_OF_STARTING = 1
};

int quick_play_appeal(const struct rooms *rooms, const struct room *room)
{
    const struct lobby *lobby = &room->lobby;
    if (room->closed || room->catalog != rooms->catalogs.newest ||
        !lobby->policy->takes_quick_play || lobby_admits(lobby) != REFUSAL_NONE) {
        return 0;
    }
    return APPEAL_PER_MEMBER * lobby->member_count + (lobby->running ? 0 : APPEAL_OF_STARTING);
}

static enum refusal open_room(struct rooms *rooms, struct room **room)
{
    const struct context *context = rooms->context;
    char name[NAME_SIZE];
    int number = 0;
    do {
        TEXT_FORMAT(name, "Quick play %d", ++number);
    } while (rooms_find(rooms, name) != NULL ||
             cluster_find_room(rooms->players->cluster, name) != NULL);

    struct room_settings settings = rooms_default_settings(rooms);
    enum refusal refusal = rooms_open(rooms, name, ROOM_QUICK, &settings, NO_OWNER, room);
    if (refusal == REFUSAL_NONE) {
        (*room)->lobby.starts_ms =
            context->now_ms + (int64_t)context->settings.quick_wait * MS_PER_S;
    }
    return refusal;
}

enum refusal quick_play_enter(struct rooms *rooms, struct player *player)
{
    struct room *best = NULL;
    int best_appeal = 0;
    struct room *room;
    TAILQ_FOREACH (room, &rooms->all, links.all) {
        int appeal = quick_play_appeal(rooms, room);
        if (appeal > best_appeal) {
            best = room;
            best_appeal = appeal;
        }
    }
    if (transfer_to_quick_play(rooms->players, player, best_appeal)) {
        return REFUSAL_NONE;
    }

    enum refusal refusal = best == NULL ? open_room(rooms, &best) : REFUSAL_NONE;
    return refusal != REFUSAL_NONE ? refusal : members_join(rooms, best, player);
}
