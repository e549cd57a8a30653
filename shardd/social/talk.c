#include "shardd/social/talk.h"

#include <string.h>

#include "base/text.h"
#include "shardd/admin/chat_commands.h"
#include "shardd/social/shard_screen.h"
#include "shardd/rooms/room.h"

/* Tells the player why not. */
static bool may_speak(struct shard *shard, struct player *player, enum message_type request)
{
    const struct room *room = player->room;
    const struct sanction *mute = session_sanction(shard, player->session, SANCTION_MUTE);
    if (mute != NULL) {
        struct refused refused = {.refusal = REFUSAL_MUTED, .request = request};
        sanction_explain(mute, refused.text);
        session_refuse_with(shard, player->session, &refused);
        return false;
    }

    bool has_room =
        allowance_spend(&player->chat_allowance, &rate_player_chat, shard->now_ms) &&
        (room == NULL
             ? allowance_spend(&shard->hall.chat_allowance, &rate_shard_chat, shard->now_ms)
             : room_live_match(room) == NULL || match_has_room_for_mail(room->match));
    session_refuse_request(shard, player->session, request,
                           has_room ? REFUSAL_NONE : REFUSAL_CHAT_TOO_FAST);
    return has_room;
}

bool talk_reaches(const struct chat_line *line, const struct player *player)
{
    const struct lobby *lobby = &player->room->lobby;
    int point = lobby_find(lobby, player->id)->point;
    bool by_side = line->channel == CHAT_TEAM && lobby->settings.teams;
    return line->channel == CHAT_ROOM ||
           options_side_of_point(by_side, point) == options_side_of_point(by_side, line->point);
}

void talk_forget_private(struct room *room)
{
    for (int i = room->chat.count - 1; i >= 0; i--) {
        if (room->chat.lines[i]->channel != CHAT_ROOM) {
            chat_delete(&room->chat, room->chat.lines[i]->id);
        }
    }
}

static void publish_in_room(struct shard *shard, struct room *room, const struct chat_line *line)
{
    chat_add(&room->chat, line);
    struct player *player;
    LIST_FOREACH (player, &room->players, room_link) {
        if (talk_reaches(line, player)) {
            session_tell(shard, player->session, MESSAGE_CHAT, line);
        }
    }
}

static void publish(struct shard *shard, const struct player *sender, struct chat_line *line)
{
    struct room *room = sender->room;
    line->id = ++shard->last_chat_id;
    line->point = room != NULL ? lobby_find(&room->lobby, sender->id)->point : NO_POINT;

    bool is_private = (line->channel == CHAT_TEAM || line->channel == CHAT_CREW) && room != NULL &&
                      room->lobby.running && line->point != NO_POINT;
    if (!is_private) {
        line->channel = room != NULL ? CHAT_ROOM : CHAT_SHARD;
        line->point = 0;
    }
    line->sender_id = sender->id;
    line->time = shard_wall_s(shard);
    TEXT_COPY(line->sender, sender->name);
    if (room == NULL) {
        hall_add_chat(shard, line);
        return;
    }

    publish_in_room(shard, room, line);
}

enum refusal talk_say(struct shard *shard, struct player *player, const struct message *message)
{
    char text[CHAT_SIZE];
    struct chat_line line = {.channel = message->say.channel};
    TEXT_COPY(text, message->say.text);
    TEXT_COPY(line.text, text_trim(text));
    if (line.text[0] == '\0') {
        return REFUSAL_NONE;
    }
    if (chat_command_is_meant(player, line.text)) {
        return chat_command_run(shard, player, line.text);
    }

    if (may_speak(shard, player, message->type)) {
        publish(shard, player, &line);
    }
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

enum refusal talk_call_out(struct shard *shard, struct player *player,
                           const struct message *message)
{
    const struct ruleset *rules = player->room->lobby.rules;
    struct match *match = room_live_match(player->room);
    if (match == NULL || message->call_out.callout >= rules->callout_count) {
        return match == NULL ? REFUSAL_NOT_RUNNING : REFUSAL_NO_SUCH_CHOICE;
    }
    if (!may_speak(shard, player, message->type)) {
        return REFUSAL_NONE;
    }

    /* A bidding is for the crew, and any other callout for the whole team. */
    const struct callout *callout = &rules->callouts[message->call_out.callout];
    struct chat_line line = {.channel =
                                 callout->command != BOT_COMMAND_NONE ? CHAT_CREW : CHAT_TEAM};
    TEXT_COPY(line.text, callout->text);
    publish(shard, player, &line);
    match_post(match,
               &(struct mail){.kind = MAIL_CALLOUT,
                              .member = player->id,
                              .command = (enum bot_command)callout->command},
               NULL, 0);
    return REFUSAL_NONE;
}

/* No player's name can have brackets. */
static struct chat_line official_line(struct shard *shard, const char *sender, const char *text)
{
    struct chat_line line = {
        .id = ++shard->last_chat_id, .channel = CHAT_ROOM, .time = shard_wall_s(shard)};
    TEXT_FORMAT(line.sender, "[%s]", sender);
    TEXT_COPY(line.text, text);
    return line;
}

void talk_announce(struct shard *shard, const char *text)
{
    struct chat_line line = official_line(shard, "admin", text);
    struct room *room;
    TAILQ_FOREACH (room, &shard->rooms, link) {
        publish_in_room(shard, room, &line);
    }

    line.channel = CHAT_SHARD;
    hall_add_chat(shard, &line);
}

void talk_whisper(struct shard *shard, struct session *session, const char *text)
{
    struct chat_line line = official_line(shard, "shard", text);
    session_tell(shard, session, MESSAGE_CHAT, &line);
}
