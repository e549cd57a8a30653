#include "proto/chat.h"

#include "base/macros.h"
#include "base/memory.h"

static void remove_at(struct chat *chat, int index)
{
    free(chat->lines[index]);
    chat->count--;
    for (int i = index; i < chat->count; i++) {
        chat->lines[i] = chat->lines[i + 1];
    }
}

void chat_clear(struct chat *chat)
{
    while (chat->count > 0) {
        remove_at(chat, chat->count - 1);
    }
}

void chat_add(struct chat *chat, const struct chat_line *line)
{
    if (chat->count == CHAT_HISTORY) {
        remove_at(chat, 0);
    }
    chat->lines[chat->count] = memory_new(1, sizeof *line);
    *chat->lines[chat->count++] = *line;
}

static int index_of(const struct chat *chat, int64_t id)
{
    for (int i = 0; i < chat->count; i++) {
        if (chat->lines[i]->id == id) {
            return i;
        }
    }
    return -1;
}

const struct chat_line *chat_find(const struct chat *chat, int64_t id)
{
    int index = index_of(chat, id);
    return index >= 0 ? chat->lines[index] : NULL;
}

void chat_delete(struct chat *chat, int64_t id)
{
    int index = index_of(chat, id);
    if (index >= 0) {
        remove_at(chat, index);
    }
}

static const struct {
    const char *name;
    const char *tag;
} channels[] = {
    [CHAT_SHARD] = {"shard", ""},
    [CHAT_ROOM] = {"room", ""},
    [CHAT_TEAM] = {"team", "[team] "},
    [CHAT_CREW] = {"crew", "[crew] "},
    [CHAT_PRIVATE] = {"private", "[private] "},
    [CHAT_PARTY] = {"party", "[party] "},
    [CHAT_SPECTATORS] = {"spectators", "[watching] "},
};

const char *chat_channel_name(int channel)
{
    return channel < COUNT_OF(channels) ? channels[channel].name : "unknown";
}

const char *chat_channel_tag(int channel)
{
    return channel < COUNT_OF(channels) ? channels[channel].tag : "";
}
