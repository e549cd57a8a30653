#include "shardd/social/talk.h"

#include <string.h>

#include "base/text.h"
#include "shardd/rooms/room_chat.h"
#include "shardd/sessions/session_send.h"

/* Tells the player why not. */
static bool may_speak(struct talk *talk, struct player *player, enum message_type request)
{
    const struct room *room = player->room;
    const struct sanction *mute =
        players_find_sanction(talk->rooms->players, player->session, SANCTION_MUTE);
    if (mute != NULL) {
        struct refused refused = {.refusal = REFUSAL_MUTED, .request = request};
        sanction_explain(mute, refused.text);
        session_refuse_with(player->session, &refused);
        return false;
    }

    bool has_room =
        allowance_spend(&player->allowances.chat, &rate_player_chat, talk->context->now_ms) &&
        (room == NULL
             ? allowance_spend(&talk->screen_allowance, &rate_shard_chat, talk->context->now_ms)
             : room_live_match(room) == NULL || match_has_room_for_mail(room->match));
    session_refuse(player->session, request, has_room ? REFUSAL_NONE : REFUSAL_CHAT_TOO_FAST);
    return has_room;
}

static void publish(struct talk *talk, const struct player *sender, struct chat_line *line)
{
    struct room *room = sender->room;
    line->id = ++talk->last_line_id;
    line->point = room != NULL ? lobby_find(&room->lobby, sender->id)->point : NO_POINT;

    bool is_private = (line->channel == CHAT_TEAM || line->channel == CHAT_CREW) && room != NULL &&
                      room->lobby.running && line->point != NO_POINT;
    if (!is_private) {
        line->channel = room != NULL ? CHAT_ROOM : CHAT_SHARD;
        line->point = 0;
    }
    line->sender_id = sender->id;
    line->time = context_wall_s(talk->context);
    TEXT_COPY(line->sender, sender->name);
    if (room == NULL) {
        shard_screen_add_chat(talk->screen, line);
        return;
    }

    room_chat_publish(room, line);
}

void talk_say(struct talk *talk, struct player *player, int channel, const char *text)
{
    struct chat_line line = {.channel = channel};
    TEXT_COPY(line.text, text);
    if (may_speak(talk, player, MESSAGE_SAY)) {
        publish(talk, player, &line);
    }
}

enum refusal talk_unsay(struct talk *talk, struct player *player, int64_t line_id)
{
    struct chat *chat = player->room != NULL ? &player->room->chat : &talk->screen->chat;
    const struct chat_line *line = chat_find(chat, line_id);
    if (line == NULL || line->deletes != 0 || strcmp(line->sender, player->name) != 0) {
        return REFUSAL_NOT_YOUR_LINE;
    }

    /* No allowance is needed: a player can take back only as many lines as they said. */
    chat_delete(chat, line_id);
    publish(talk, player, &(struct chat_line){.deletes = line_id});
    return REFUSAL_NONE;
}

enum refusal talk_call_out(struct talk *talk, struct player *player, int number)
{
    const struct ruleset *rules = player->room->lobby.rules;
    struct match *match = room_live_match(player->room);
    if (match == NULL || number >= rules->callout_count) {
        return match == NULL ? REFUSAL_NOT_RUNNING : REFUSAL_NO_SUCH_CHOICE;
    }
    if (!may_speak(talk, player, MESSAGE_CALL_OUT)) {
        return REFUSAL_NONE;
    }

    /* A command is for the crew, and any other callout for the whole team. */
    const struct callout *callout = &rules->callouts[number];
    struct chat_line line = {.channel =
                                 callout->command != BOT_COMMAND_NONE ? CHAT_CREW : CHAT_TEAM};
    TEXT_COPY(line.text, callout->text);
    publish(talk, player, &line);
    match_post(match,
               &(struct mail){.kind = MAIL_CALLOUT,
                              .member = player->id,
                              .command = (enum bot_command)callout->command},
               NULL, 0);
    return REFUSAL_NONE;
}

/* No player's name can have brackets. */
static struct chat_line official_line(struct talk *talk, const char *sender, const char *text)
{
    struct chat_line line = {
        .id = ++talk->last_line_id, .channel = CHAT_ROOM, .time = context_wall_s(talk->context)};
    TEXT_FORMAT(line.sender, "[%s]", sender);
    TEXT_COPY(line.text, text);
    return line;
}

void talk_announce(struct talk *talk, const char *text)
{
    struct chat_line line = official_line(talk, "admin", text);
    struct room *room;
    TAILQ_FOREACH (room, &talk->rooms->all, links.all) {
        room_chat_publish(room, &line);
    }

    line.channel = CHAT_SHARD;
    shard_screen_add_chat(talk->screen, &line);
}

void talk_whisper(struct talk *talk, struct session *session, const char *text)
{
    struct chat_line line = official_line(talk, "shard", text);
    session_tell(session, MESSAGE_CHAT, &line);
}
