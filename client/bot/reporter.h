/* Decides which lines a program gets, and when. */
#pragma once

#include "client/bot/line_writer.h"
#include "client/session/state.h"

/* Lines that stand until the next of their type, and so are written only when they change. */
enum lasting_line {
    LASTING_LINK,
    LASTING_RULES,
    LASTING_ROOM,
    LASTING_PLAYERS,
    LASTING_COUNT
};

struct heard_line {
    int64_t id;
    int64_t time;
};

/* Zeroed but for its writer, it is ready. */
struct reporter {
    struct line_writer writer;
    json_t *lasting[LASTING_COUNT];

    int terrain_round; /* 0 if the program lacks the terrain */
    int32_t world_tick;
    int64_t world_due_ms;

    /* A ring. A shard repeats a place's chat to whoever comes back to it. */
    struct heard_line heard[2 * CHAT_HISTORY];
    int next_heard;
};

void reporter_destroy(struct reporter *reporter);

/* For a message that the client has just taken. */
void reporter_take_message(struct reporter *reporter, const struct client *client,
                           const struct message *message);

/* Writes a world if one is due and the last has been read. Returns when it next needs to look. */
int64_t reporter_advance(struct reporter *reporter, const struct client *client, int64_t now_ms);
