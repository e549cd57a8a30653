#include "shardd/talk.h"

#include <string.h>

#include "base/text.h"
#include "shardd/hall.h"
#include "shardd/room.h"

static bool may_speak(struct shard *shard, struct player *player)
{
    const struct room *room = player->room;
    if (!allowance_spend(&player->chat_allowance, &rate_player_chat, shard->now_ms)) {
        return false;
    }
    if (room == NULL) {
        return allowance_spend(&shard->hall.chat_allowance, &rate_shard_chat, shard->now_ms);
    }
    return room_live_match(room) == NULL || match_has_room_for_mail(room->match);
}

static void publish(struct shard *shard, const struct player *sender, struct chat_line *line)
{
    struct room *room = sender->room;
    line->id = ++shard->last_chat_id;
    line->channel = room != NULL ? CHAT_ROOM : CHAT_SHARD;
    line->sender_id = sender->id;
    line->time = shard_wall_s(shard);
    TEXT_COPY(line->sender, sender->name);
    if (room == NULL) {
        hall_add_chat(shard, line);
        return;
    }

    chat_add(&room->chat, line);
    struct player *player;
    LIST_FOREACH (player, &room->players, room_link) {
        session_tell(shard, player->session, MESSAGE_CHAT, line);
    }
}

enum refusal talk_say(struct shard *shard, struct player *player, const struct message *message)
{
    char text[CHAT_SIZE];
    struct chat_line line = {0};
    TEXT_COPY(text, message->say.text);
    TEXT_COPY(line.text, text_trim(text));
    if (line.text[0] == '\0') {
        return REFUSAL_NONE;
    }
    if (!may_speak(shard, player)) {
        return REFUSAL_CHAT_TOO_FAST;
    }

    publish(shard, player, &line);
    return REFUSAL_NONE;
}

enum refusal talk_unsay(struct shard *shard, struct player *player, const struct message *message)
{
    struct chat *chat = player->room != NULL ? &player->room->chat : &shard->hall.chat;
    const struct chat_line *line = chat_find(chat, message->unsay.line);
    if (line == NULL || line->deletes != 0 || strcmp(line->sender, player->name) != 0) {
        return REFUSAL_NOT_YOUR_LINE;
    }

    /* No allowance is needed: there can be no more of these than there were lines. */
    chat_delete(chat, message->unsay.line);
    publish(shard, player, &(struct chat_line){.deletes = message->unsay.line});
    return REFUSAL_NONE;
}
