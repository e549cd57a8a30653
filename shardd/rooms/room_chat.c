#include "shardd/rooms/room_chat.h"

#include "shardd/players/hearing.h"

static bool has_secrets(const struct room *room)
{
    return room->lobby.running && room_limits_sight(&room->lobby.settings);
}

bool room_chat_could_betray(const struct player *speaker, const struct player *listener)
{
    const struct room *room = player_own_room(listener);
    return room != NULL && speaker->location == LOCATION_WATCHING && speaker->room == room &&
           has_secrets(room);
}

bool room_chat_reaches(const struct chat_line *line, const struct player *player)
{
    if (line->channel == CHAT_ROOM) {
        return true;
    }
    if (line->channel == CHAT_SPECTATORS) {
        return player->location == LOCATION_WATCHING || !has_secrets(player->room);
    }
    if (player->location == LOCATION_WATCHING) {
        return false;
    }

    const struct lobby *lobby = &player->room->lobby;
    int point = lobby_find(lobby, player->id)->point;
    bool by_side = line->channel == CHAT_TEAM && lobby->settings.teams;
    return point != NO_POINT &&
           options_side_of_point(by_side, point) == options_side_of_point(by_side, line->point);
}

static void offer(struct player *player, const struct chat_line *line)
{
    if (room_chat_reaches(line, player)) {
        hearing_deliver(player, line);
    }
}

void room_chat_publish(struct room *room, const struct chat_line *line)
{
    chat_add(&room->chat, line);
    struct player *player;
    LIST_FOREACH (player, &room->players, links.room) {
        offer(player, line);
    }
    LIST_FOREACH (player, &room->spectators, links.room) {
        offer(player, line);
    }
}

void room_chat_forget_private(struct room *room)
{
    for (int i = room->chat.count - 1; i >= 0; i--) {
        if (room->chat.lines[i]->channel != CHAT_ROOM) {
            chat_delete(&room->chat, room->chat.lines[i]->id);
        }
    }
}

void room_chat_catch_up(const struct room *room, struct player *player)
{
    for (int i = 0; i < room->chat.count; i++) {
        offer(player, room->chat.lines[i]);
    }
}
