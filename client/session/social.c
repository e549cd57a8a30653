#include "client/session/social.h"

#include "base/clock.h"
#include "base/text.h"

enum {
    PRESENCE_REPORTS = 6 /* in the shard's `idle_seconds` */
};

static bool request(struct client *client, enum message_type type, const void *body)
{
    return social_is_offered(client) && client_request(client, type, body);
}

void social_ask_people(struct client *client, struct people_lookup *lookup, int first,
                       const char *starting, int64_t now_ms)
{
    lookup->is_wanted = true;
    lookup->is_awaited = true;
    lookup->asked_ms = now_ms;
    lookup->question.first = CLAMP(first, 0, MAX_LISTED_PEOPLE - 1);
    TEXT_COPY(lookup->question.starting, starting);
    request(client, MESSAGE_ASK_PEOPLE, &lookup->question);
}

void social_ask_player(struct client *client, const char *name)
{
    struct ask_player question;
    TEXT_COPY(question.name, name);
    TEXT_COPY(client->lookups.wanted_player, question.name);
    request(client, MESSAGE_ASK_PLAYER, &question);
}

void social_ask_commands(struct client *client)
{
    if (!client->lookups.wants_commands && request(client, MESSAGE_ASK_COMMANDS, NULL)) {
        client->lookups.wants_commands = true;
    }
}

bool social_command(struct client *client, int64_t now_ms, const char *format, ...)
{
    struct say say = {.channel = CHAT_ROOM};
    va_list values;
    va_start(values, format);
    text_vformat(say.text, sizeof say.text, format, values);
    va_end(values);

    bool is_sent = request(client, MESSAGE_SAY, &say);
    if (is_sent) {
        conversation_await_reply(&client->reply, now_ms);
    }
    return is_sent;
}

void social_join(struct client *client, const char *name, int64_t now_ms)
{
    if (social_is_offered(client)) {
        social_command(client, now_ms, "/join \"%s\"", name);
    } else {
        client_post_notice(client, REFUSAL_NO_SUCH_CHOICE,
                           "This shard is too old to take you to a player. Choose their room.",
                           now_ms);
    }
}

void social_answer_prompt(struct client *client, bool agrees, int64_t now_ms)
{
    const struct open_prompt *open = prompts_first(&client->prompts);
    if (open == NULL || now_ms < client->prompts.settles_ms) {
        return;
    }

    const char *line = agrees ? open->prompt.yes : open->prompt.no;
    if (line[0] == '\0' || social_command(client, now_ms, "%s", line)) {
        prompts_close(&client->prompts, (enum prompt_kind)open->prompt.kind, now_ms);
    }
}

void social_note_presence(struct client *client, int64_t now_ms)
{
    int64_t idle_ms = (int64_t)client->welcome.shard.idle_seconds * MS_PER_S;
    if (client->location >= AT_LOBBY && idle_ms > 0 && now_ms >= client->presence_due_ms &&
        request(client, MESSAGE_STILL_HERE, NULL)) {
        client->presence_due_ms = now_ms + (idle_ms + PRESENCE_REPORTS - 1) / PRESENCE_REPORTS;
    }
}
