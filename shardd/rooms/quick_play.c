/* Finds a player the best room without an owner, or opens one. */
#include "base/clock.h"
#include "base/text.h"
#include "shardd/cluster/remote_shards.h"
#include "shardd/rooms/room.h"

/* The fullest, so that strangers meet; and of those, one that is about to start. */
int room_quick_appeal(const struct shard *shard, const struct room *room)
{
    const struct lobby *lobby = &room->lobby;
    bool admits = !room->closed && room->catalog == shard->catalog && lobby->owner == NO_OWNER &&
                  lobby_admits(lobby) == REFUSAL_NONE;
    return admits ? 2 * lobby->member_count + !lobby->running : 0;
}

static struct room *best_quick_room(const struct shard *shard, int *best_appeal)
{
    struct room *best = NULL;
    struct room *room;
    TAILQ_FOREACH (room, &shard->rooms, link) {
        if (room_quick_appeal(shard, room) > *best_appeal) {
            best = room;
            *best_appeal = room_quick_appeal(shard, room);
        }
    }
    return best;
}

enum refusal room_request_quick_play(struct shard *shard, struct player *player,
                                     const struct message *message)
{
    (void)message;
    int appeal = 0;
    struct room *room = best_quick_room(shard, &appeal);
    if (directory_follow_quick_play(shard, player, appeal)) {
        return REFUSAL_NONE;
    }
    if (room != NULL) {
        return room_join(shard, player, room);
    }

    char name[NAME_SIZE];
    int number = 0;
    do {
        TEXT_FORMAT(name, "Quick play %d", ++number);
    } while (room_find(shard, name) != NULL || directory_has_room(shard, name));

    struct room_settings settings = room_default_settings(shard);
    enum refusal refusal = room_open(shard, name, &settings, NO_OWNER, &room);
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }

    room->lobby.starts_ms = shard->now_ms + (int64_t)shard->settings.quick_wait * MS_PER_S;
    return room_join(shard, player, room);
}
