#include "client/session/conversation.h"

#include <stdlib.h>
#include <string.h>

enum {
    REPLY_PATIENCE_MS = 5000,
    REPLY_GAP_MS = 1000, /* the longest between two lines of one reply */
    MOST_KEPT_REPLY_LINES = 2,
    MOST_PROTECTED_LINES = CHAT_HISTORY / 4,
};

bool conversation_is_personal(const struct chat_line *line)
{
    return line->channel == CHAT_PRIVATE || line->channel == CHAT_PARTY;
}

bool conversation_is_from_shard(const struct chat_line *line)
{
    return strcmp(line->sender, "[shard]") == 0;
}

static bool is_in_burst(const struct burst *burst, const struct chat_line *line)
{
    return burst->first_id != 0 && line->id >= burst->first_id && line->id <= burst->last_id &&
           conversation_is_from_shard(line);
}

bool conversation_is_in_reply(const struct reply *reply, const struct chat_line *line)
{
    return is_in_burst(&reply->answer, line);
}

bool conversation_is_command(const char *text)
{
    return text[0] == '/' && text[1] != '/';
}

void conversation_await_reply(struct reply *reply, int64_t now_ms)
{
    reply->awaited_to_ms = now_ms + REPLY_PATIENCE_MS;
}

/* What comes unasked leaves the answer alone, since the player may be reading that. */
static void extend_reply(struct reply *reply, int64_t id, int64_t now_ms)
{
    struct burst *latest = &reply->latest;
    bool is_awaited = now_ms < reply->awaited_to_ms;
    if (is_awaited || latest->first_id == 0 || id < latest->last_id ||
        now_ms - latest->at_ms > REPLY_GAP_MS) {
        latest->first_id = id;
    }
    latest->last_id = id;
    latest->at_ms = now_ms;

    if (is_awaited) {
        reply->awaited_to_ms = 0;
        reply->count++;
    }
    if (is_awaited || reply->answer.first_id == latest->first_id) {
        reply->answer = *latest;
    }
}

static void remove_at(struct chat *chat, int index)
{
    free(chat->lines[index]);
    chat->count--;
    for (int i = index; i < chat->count; i++) {
        chat->lines[i] = chat->lines[i + 1];
    }
}

/* A busy place's history would otherwise push out every personal line on arrival. */
static void make_room(struct chat *chat)
{
    int personal = 0;
    for (int i = 0; i < chat->count; i++) {
        if (conversation_is_personal(chat->lines[i])) {
            personal++;
        }
    }

    int oldest = 0;
    while (personal <= MOST_PROTECTED_LINES && conversation_is_personal(chat->lines[oldest])) {
        oldest++;
    }
    remove_at(chat, oldest);
}

static bool has_line(const struct chat *chat, const struct chat_line *line)
{
    for (int i = 0; i < chat->count; i++) {
        const struct chat_line *held = chat->lines[i];
        bool reads_alike = held->time == line->time && strcmp(held->sender, line->sender) == 0 &&
                           strcmp(held->text, line->text) == 0;
        if (held->id != 0 ? held->id == line->id : reads_alike) {
            return true;
        }
    }
    return false;
}

/* A place's history comes after the lines that the player brought along, but may be older. */
static void sort_in_newest(struct chat *chat)
{
    struct chat_line *line = chat->lines[chat->count - 1];
    int index = chat->count - 1;
    for (; index > 0; index--) {
        struct chat_line *before = chat->lines[index - 1];
        bool was_brought = conversation_is_personal(before) || conversation_is_from_shard(before);
        if (!was_brought || before->time <= line->time) {
            break;
        }
        chat->lines[index] = before;
    }
    chat->lines[index] = line;
}

bool conversation_add(struct chat *chat, struct reply *reply, const struct chat_line *line,
                      int64_t now_ms)
{
    if (has_line(chat, line)) {
        return false;
    }
    if (chat->count == CHAT_HISTORY) {
        make_room(chat);
    }

    chat_add(chat, line);
    if (conversation_is_from_shard(line)) {
        extend_reply(reply, line->id, now_ms);
    } else if (!conversation_is_personal(line)) {
        sort_in_newest(chat);
    }
    return true;
}

void conversation_drop_long_reply(struct chat *chat, const struct reply *reply)
{
    int count = 0;
    for (int i = 0; i < chat->count; i++) {
        if (conversation_is_in_reply(reply, chat->lines[i])) {
            count++;
        }
    }

    for (int i = chat->count - 1; i >= 0 && count > MOST_KEPT_REPLY_LINES; i--) {
        if (conversation_is_in_reply(reply, chat->lines[i])) {
            remove_at(chat, i);
        }
    }
}

bool conversation_is_fresh(const struct reply *reply, const struct chat_line *line, int64_t now_ms)
{
    return now_ms - reply->latest.at_ms <= REPLY_GAP_MS && is_in_burst(&reply->latest, line);
}

void conversation_leave_place(struct chat *chat, struct reply *reply, int64_t now_ms)
{
    for (int i = chat->count - 1; i >= 0; i--) {
        if (!conversation_is_personal(chat->lines[i]) &&
            !conversation_is_fresh(reply, chat->lines[i], now_ms)) {
            remove_at(chat, i);
        }
    }

    /* The next place's history may have lines of the shard's, which answer nothing. */
    reply->answer = (struct burst){0};
    reply->awaited_to_ms = 0;
}

void conversation_forget_ids(struct chat *chat, struct reply *reply)
{
    for (int i = 0; i < chat->count; i++) {
        chat->lines[i]->id = 0;
    }
    *reply = (struct reply){.count = reply->count};
}
