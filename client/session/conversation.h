/* The chat as one player has it: the lines of the place where they are, and their private and party
 * lines, which go with them. */
#pragma once

#include "proto/chat.h"

/* Lines that the shard itself has said in one go. */
struct burst {
    int64_t first_id; /* 0 if there are none */
    int64_t last_id;
    int64_t at_ms;
};

struct reply {
    struct burst latest;   /* asked for or not */
    struct burst answer;   /* to the player's last command */
    int64_t awaited_to_ms; /* lines that begin before then answer the last command */
    int count;             /* rises with each answer */
};

bool conversation_is_personal(const struct chat_line *line);
bool conversation_is_from_shard(const struct chat_line *line);
bool conversation_is_in_reply(const struct reply *reply, const struct chat_line *line);

/* Whether the shard would take the text for a command. */
bool conversation_is_command(const char *text);
void conversation_await_reply(struct reply *reply, int64_t now_ms);

/* Returns false for a line that it has already. */
bool conversation_add(struct chat *chat, struct reply *reply, const struct chat_line *line,
                      int64_t now_ms);

/* Once it has been read. Such a one as /help's would leave no room for what people have said. */
void conversation_drop_long_reply(struct chat *chat, const struct reply *reply);

/* Whether the shard has only just said it, so that it may explain a move or a match's start. */
bool conversation_is_fresh(const struct reply *reply, const struct chat_line *line, int64_t now_ms);

/* Keeps the personal lines, and the fresh ones. */
void conversation_leave_place(struct chat *chat, struct reply *reply, int64_t now_ms);

/* After a login. Another shard, or this one after a restart, gives the same ids to other lines. */
void conversation_forget_ids(struct chat *chat, struct reply *reply);
