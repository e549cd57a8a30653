#include "shardd/rooms/watch.h"

#include "base/text.h"
#include "room/settings/room_settings.h"
#include "shardd/cluster/remote_shards.h"
#include "shardd/social/shard_screen.h"
#include "shardd/sessions/session.h"

static bool is_secret(const struct room *room)
{
    return room_limits_sight(&room->lobby.settings) && !room->lobby.settings.watchable;
}

enum refusal watch_admits(const struct room *room)
{
    if (room->closed || room_live_match(room) == NULL) {
        return REFUSAL_NOT_RUNNING;
    }
    if (is_secret(room)) {
        return REFUSAL_NOT_WATCHABLE;
    }
    return room->spectator_count < MAX_SPECTATORS ? REFUSAL_NONE : REFUSAL_TOO_MANY_SPECTATORS;
}

static struct room *busiest_room(const struct shard *shard)
{
    struct room *best = NULL;
    struct room *room;
    TAILQ_FOREACH (room, &shard->rooms, link) {
        if (watch_admits(room) == REFUSAL_NONE && room->password[0] == '\0' &&
            room->catalog == shard->catalog &&
            (best == NULL || lobby_count_people(&room->lobby) > lobby_count_people(&best->lobby))) {
            best = room;
        }
    }
    return best;
}

void watch_begin(struct player *player, struct room *room)
{
    player->watched = room;
    LIST_INSERT_HEAD(&room->spectators, player, room_link);
    room->spectator_count++;
}

enum refusal watch_request(struct shard *shard, struct player *player,
                           const struct message *message)
{
    bool is_named = message->watch.room[0] != '\0';
    struct room *room = is_named ? room_find(shard, message->watch.room) : busiest_room(shard);
    if (room == NULL) {
        return is_named ? directory_follow_room(shard, player, message->watch.room)
                        : REFUSAL_NOTHING_TO_WATCH;
    }

    enum refusal refusal = watch_admits(room);
    refusal = refusal != REFUSAL_NONE
                  ? refusal
                  : room_check_entry(shard, player, room, message->watch.password);
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }

    struct watching watching;
    TEXT_COPY(watching.room, room->name);
    session_tell(shard, player->session, MESSAGE_WATCHING, &watching);
    hall_leave(shard, player);
    hall_note_change(shard);
    watch_begin(player, room);
    session_settle(shard, player->session);
    return REFUSAL_NONE;
}

void watch_end(struct shard *shard, struct player *player)
{
    if (player->watched != NULL) {
        player->watched->spectator_count--;
        player->watched = NULL;
        LIST_REMOVE(player, room_link);
        hall_note_change(shard);
        session_settle(shard, player->session);
    }
}

void watch_send_out(struct shard *shard, struct player *player, enum refusal reason)
{
    watch_end(shard, player);
    hall_return(shard, player, reason);
}

void watch_send_all_out(struct shard *shard, struct room *room, enum refusal reason)
{
    while (!LIST_EMPTY(&room->spectators)) {
        watch_send_out(shard, LIST_FIRST(&room->spectators), reason);
    }
}

void watch_follow_match(struct shard *shard, struct room *room)
{
    if (is_secret(room)) {
        watch_send_all_out(shard, room, REFUSAL_NOT_WATCHABLE);
    }

    struct player *player;
    LIST_FOREACH (player, &room->spectators, room_link) {
        session_settle(shard, player->session);
    }
}
