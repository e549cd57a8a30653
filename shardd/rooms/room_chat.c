#include "shardd/rooms/room_chat.h"

#include "shardd/sessions/session_send.h"

static bool reaches(const struct chat_line *line, const struct player *player)
{
    const struct lobby *lobby = &player->room->lobby;
    int point = lobby_find(lobby, player->id)->point;
    bool by_side = line->channel == CHAT_TEAM && lobby->settings.teams;
    return line->channel == CHAT_ROOM ||
           options_side_of_point(by_side, point) == options_side_of_point(by_side, line->point);
}

void room_chat_publish(struct room *room, const struct chat_line *line)
{
    chat_add(&room->chat, line);
    struct player *player;
    LIST_FOREACH (player, &room->players, links.room) {
        if (reaches(line, player)) {
            session_tell(player->session, MESSAGE_CHAT, line);
        }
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

void room_chat_catch_up(const struct room *room, const struct player *player)
{
    for (int i = 0; i < room->chat.count; i++) {
        if (reaches(room->chat.lines[i], player)) {
            session_tell(player->session, MESSAGE_CHAT, room->chat.lines[i]);
        }
    }
}
