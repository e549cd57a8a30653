/* The recent lines of one conversation. They live in memory only. */
#pragma once

#include "proto/message.h"

enum {
    CHAT_HISTORY = 40
};

struct chat {
    struct chat_line *lines[CHAT_HISTORY]; /* oldest first */
    int count;
};

void chat_clear(struct chat *chat);

/* Copies the line, and forgets the oldest when it is full. */
void chat_add(struct chat *chat, const struct chat_line *line);

/* NULL if the line was deleted or has scrolled out. */
const struct chat_line *chat_find(const struct chat *chat, int64_t id);
void chat_delete(struct chat *chat, int64_t id);

/* Such as "[team] ", or "" for what everyone hears. */
const char *chat_channel_tag(int channel);

/* Such as "team". */
const char *chat_channel_name(int channel);
