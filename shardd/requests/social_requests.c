#include "shardd/requests/social_requests.h"

#include "base/text.h"
#include "shardd/commands/chat_help.h"
#include "shardd/commands/chat_run.h"
#include "shardd/people/people_list.h"
#include "shardd/sessions/session_send.h"
#include "shardd/social/census.h"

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
    if (text[0] == '/' && text[1] != '/') {
        return chat_run(shard, session->player, text + 1);
    }

    text += text[0] == '/' ? 1 : 0;
    if (text[0] == '\0') {
        return REFUSAL_NONE;
    }

    if (message->say.channel != CHAT_PARTY) {
        talk_say(&shard->talk, session->player, message->say.channel, text);
        return REFUSAL_NONE;
    }

    /* The party's channel is /p by another name, with the same limit, mute and answers. */
    char line[CHAT_SIZE + sizeof "p "];
    TEXT_FORMAT(line, "p %s", text);
    return chat_run(shard, session->player, line);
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

/* Like any request that a player makes themselves, it has shown that they aren't idle. */
enum refusal request_still_here(struct shard *shard, struct session *session,
                                const struct message *message)
{
    (void)shard;
    (void)session;
    (void)message;
    return REFUSAL_NONE;
}

enum refusal request_people(struct shard *shard, struct session *session,
                            const struct message *message)
{
    struct people page;
    enum refusal refusal = people_list_read(&shard->people, session, &message->ask_people, &page);
    if (refusal == REFUSAL_NONE) {
        session_tell(session, MESSAGE_PEOPLE, &page);
    }
    return refusal;
}

enum refusal request_census(struct shard *shard, struct session *session,
                            const struct message *message)
{
    if (!people_list_may_ask(&shard->people, session)) {
        return REFUSAL_LISTS_TOO_FAST;
    }

    struct census census;
    census_take(&shard->rooms, message->ask_census.first_room, &census);
    session_tell(session, MESSAGE_CENSUS, &census);
    return REFUSAL_NONE;
}

enum refusal request_commands(struct shard *shard, struct session *session,
                              const struct message *message)
{
    (void)shard;
    (void)message;
    struct command_list list;
    chat_help_list(session->player, &list);
    session_tell(session, MESSAGE_COMMANDS, &list);
    return REFUSAL_NONE;
}
