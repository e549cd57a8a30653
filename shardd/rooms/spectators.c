#include "shardd/rooms/spectators.h"

#include "room/settings/room_settings.h"
#include "shardd/rooms/room_view.h"

static bool is_secret(const struct room *room)
{
    return room_limits_sight(&room->lobby.settings) && !room->lobby.settings.watchable;
}

static enum refusal check_gallery(const struct room *room)
{
    if (is_secret(room)) {
        return REFUSAL_NOT_WATCHABLE;
    }
    return room->spectator_count < MAX_SPECTATORS ? REFUSAL_NONE : REFUSAL_TOO_MANY_SPECTATORS;
}

enum refusal spectators_check(const struct room *room)
{
    return room->closed || room_live_match(room) == NULL ? REFUSAL_NOT_RUNNING
                                                         : check_gallery(room);
}

enum refusal spectators_check_waiting(const struct room *room)
{
    return room->lobby.policy->is_standing ? check_gallery(room) : spectators_check(room);
}

void spectators_add(struct rooms *rooms, struct room *room, struct player *player)
{
    players_locate(rooms->players, player, LOCATION_WATCHING, room);
    LIST_INSERT_HEAD(&room->spectators, player, links.room);
    room->spectator_count++;
    rooms->version++;
}

void spectators_remove(struct rooms *rooms, struct player *player)
{
    if (player->location == LOCATION_WATCHING) {
        player->room->spectator_count--;
        rooms->version++;
        LIST_REMOVE(player, links.room);
        players_locate(rooms->players, player, LOCATION_NONE, NULL);
        room_assign_connection(player);
    }
}

void spectators_send_out(struct rooms *rooms, struct player *player, enum refusal reason)
{
    spectators_remove(rooms, player);
    room_view_close(rooms->players, player, reason);
}

void spectators_send_all_out(struct rooms *rooms, struct room *room, enum refusal reason)
{
    while (!LIST_EMPTY(&room->spectators)) {
        spectators_send_out(rooms, LIST_FIRST(&room->spectators), reason);
    }
}

void spectators_follow_match(struct rooms *rooms, struct room *room)
{
    if (is_secret(room)) {
        spectators_send_all_out(rooms, room, REFUSAL_NOT_WATCHABLE);
    }

    struct player *player;
    LIST_FOREACH (player, &room->spectators, links.room) {
        room_assign_connection(player);
    }
}
