#include "shardd/social/talk.h"

#include <string.h>

#include "base/text.h"
#include "shardd/players/hearing.h"
#include "shardd/rooms/room_chat.h"
#include "shardd/sessions/session_send.h"

/* No player's name can have brackets. */
static const char shard_name[] = "[shard]";
static const char admin_name[] = "[admin]";

static bool refuse_if_muted(struct talk *talk, struct player *player, enum message_type request)
{
    const struct sanction *mute =
        players_find_sanction(talk->rooms->players, player->session, SANCTION_MUTE);
    if (mute != NULL) {
        struct refused refused = {.refusal = REFUSAL_MUTED, .request = request};
        sanction_explain(mute, refused.text);
        session_refuse_with(player->session, &refused);
    }
    return mute != NULL;
}

bool talk_is_muted(struct talk *talk, struct player *player)
{
    return refuse_if_muted(talk, player, MESSAGE_SAY);
}

/* Tells the player why not. */
static bool may_speak(struct talk *talk, struct player *player, enum message_type request)
{
    if (refuse_if_muted(talk, player, request)) {
        return false;
    }

    const struct room *room = player->room;
    bool has_room =
        allowance_spend(&player->allowances.chat, &rate_player_chat, talk->context->now_ms) &&
        (room == NULL
             ? allowance_spend(&talk->screen_allowance, &rate_shard_chat, talk->context->now_ms)
             : room_live_match(room) == NULL || match_has_room_for_mail(room->match));
    session_refuse(player->session, request, has_room ? REFUSAL_NONE : REFUSAL_CHAT_TOO_FAST);
    return has_room;
}

struct chat_line talk_new_line(struct talk *talk, enum chat_channel channel, const char *sender,
                               const char *text)
{
    struct chat_line line = {
        .id = ++talk->last_line_id, .channel = channel, .time = context_wall_s(talk->context)};
    TEXT_COPY(line.sender, sender);
    TEXT_COPY(line.text, text);
    return line;
}

/* The channel that was asked for, if the sender is in a position to use it. */
static struct chat_line line_from(struct talk *talk, const struct player *sender, int channel,
                                  const char *text)
{
    struct chat_line line = talk_new_line(talk, CHAT_SHARD, sender->name, text);
    line.sender_id = sender->id;
    line.program = sender->is_program;
    if (sender->location == LOCATION_WATCHING) {
        line.channel = CHAT_SPECTATORS;
    } else if (sender->location == LOCATION_ROOM) {
        const struct lobby *lobby = &sender->room->lobby;
        int point = lobby_find(lobby, sender->id)->point;
        bool is_private =
            (channel == CHAT_TEAM || channel == CHAT_CREW) && lobby->running && point != NO_POINT;
        line.channel = is_private ? channel : CHAT_ROOM;
        line.point = is_private ? point : 0;
    }
    return line;
}

static void publish(struct talk *talk, const struct player *sender, const struct chat_line *line)
{
    if (sender->room != NULL) {
        room_chat_publish(sender->room, line);
    } else {
        shard_screen_add_chat(talk->screen, line);
    }
}

void talk_say(struct talk *talk, struct player *player, int channel, const char *text)
{
    if (may_speak(talk, player, MESSAGE_SAY)) {
        struct chat_line line = line_from(talk, player, channel, text);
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
    struct chat_line deletion = line_from(talk, player, CHAT_ROOM, "");
    deletion.deletes = line_id;
    publish(talk, player, &deletion);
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
    struct chat_line line = line_from(
        talk, player, callout->command != BOT_COMMAND_NONE ? CHAT_CREW : CHAT_TEAM, callout->text);
    publish(talk, player, &line);
    match_post(match,
               &(struct mail){.kind = MAIL_CALLOUT,
                              .member = player->id,
                              .command = (enum bot_command)callout->command},
               NULL, 0);
    return REFUSAL_NONE;
}

void talk_announce(struct talk *talk, const char *text)
{
    struct chat_line line = talk_new_line(talk, CHAT_ROOM, admin_name, text);
    struct room *room;
    TAILQ_FOREACH (room, &talk->rooms->all, links.all) {
        room_chat_publish(room, &line);
    }

    line.channel = CHAT_SHARD;
    shard_screen_add_chat(talk->screen, &line);
}

void talk_whisper(struct talk *talk, struct session *session, const char *text)
{
    struct chat_line line = talk_new_line(talk, CHAT_ROOM, shard_name, text);
    session_tell(session, MESSAGE_CHAT, &line);
}

void talk_tell(struct talk *talk, const struct player *player, const char *format, ...)
{
    char text[CHAT_SIZE];
    va_list values;
    va_start(values, format);
    text_vformat(text, sizeof text, format, values);
    va_end(values);
    talk_whisper(talk, player->session, text);
}

void talk_notify(struct talk *talk, struct player *player, const char *text)
{
    struct chat_line line = talk_new_line(talk, CHAT_PRIVATE, shard_name, text);
    hearing_deliver(player, &line);
}

void talk_prompt(const struct player *player, const struct prompt *prompt)
{
    if (player->session != NULL && session_knows_expansion(player->session)) {
        session_tell(player->session, MESSAGE_PROMPT, prompt);
    }
}
