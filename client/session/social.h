/* What a player can ask and say about other people. A first-release shard is sent none of it. */
#pragma once

#include "client/session/state.h"

static inline bool social_is_offered(const struct client *client)
{
    return client->welcome.revision >= REVISION_SECOND_RELEASE;
}

/* The answers come to the client's lookups. `lookup` is one of those. */
void social_ask_people(struct client *client, struct people_lookup *lookup, int first,
                       const char *starting, int64_t now_ms);
void social_ask_player(struct client *client, const char *name);

/* Asks once, until the answer has been dropped. */
void social_ask_commands(struct client *client);

/* Says a command, such as "/hide", and awaits its reply. False while the client isn't online. */
PRINTF_LIKE(3, 4)
bool social_command(struct client *client, int64_t now_ms, const char *format, ...);

/* Posts a notice if the shard can't do that. */
void social_join(struct client *client, const char *name, int64_t now_ms);

/* Answers the first of the open prompts, unless that has only just taken another's place. */
void social_answer_prompt(struct client *client, bool agrees, int64_t now_ms);

/* For each key or click. It keeps a player who has no orders to give from counting as idle. */
void social_note_presence(struct client *client, int64_t now_ms);
