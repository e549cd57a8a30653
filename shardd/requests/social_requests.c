#include "shardd/requests/social_requests.h"

#include "base/text.h"
#include "shardd/admin/chat_commands.h"

enum refusal request_browse(struct shard *shard, struct session *session,
                            const struct message *message)
{
    if (session->player != NULL) {
        shard_screen_browse(&shard->screen, session->player, message->browse.first_room);
    } else {
        shard_screen_send_page(&shard->screen, session, message->browse.first_room);
    }
    return REFUSAL_NONE;
}

enum refusal request_say(struct shard *shard, struct session *session,
                         const struct message *message)
{
    char typed[CHAT_SIZE];
    TEXT_COPY(typed, message->say.text);
    const char *text = text_trim(typed);
    if (chat_command_is_meant(session->player, text)) {
        return chat_command_run(shard, session->player, text);
    }

    if (text[0] != '\0') {
        talk_say(&shard->talk, session->player, message->say.channel, text);
    }
    return REFUSAL_NONE;
}

enum refusal request_unsay(struct shard *shard, struct session *session,
                           const struct message *message)
{
    return talk_unsay(&shard->talk, session->player, message->unsay.line);
}

enum refusal request_call_out(struct shard *shard, struct session *session,
                              const struct message *message)
{
    return talk_call_out(&shard->talk, session->player, message->call_out.callout);
}

enum refusal request_set_away(struct shard *shard, struct session *session,
                              const struct message *message)
{
    (void)shard;
    session->player->away = message->set_away.away;
    return REFUSAL_NONE;
}
