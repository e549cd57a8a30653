#include "shardd/order/evidence.h"

#include <string.h>

#include "base/array.h"
#include "shardd/players/hearing.h"
#include "shardd/rooms/room_chat.h"

/* Keeps them in the order of their ids, each once, and lets the oldest go. */
static void insert(struct chat_line *lines, int *count, const struct chat_line *line)
{
    int place = *count;
    while (place > 0 && lines[place - 1].id > line->id) {
        place--;
    }
    if ((place > 0 && lines[place - 1].id == line->id) ||
        (place == 0 && *count == MAX_REPORT_LINES)) {
        return;
    }

    if (*count == MAX_REPORT_LINES) {
        array_close_gap(lines, sizeof *lines, 0, --*count);
        place--;
    }
    memmove(&lines[place + 1], &lines[place], (size_t)(*count - place) * sizeof *lines);
    lines[place] = *line;
    ++*count;
}

int evidence_gather(const struct talk *talk, const struct player *reporter, const char *target,
                    struct chat_line lines[MAX_REPORT_LINES])
{
    int count = 0;
    struct chat_line heard;
    for (struct record_reader reader = {0}; hearing_recall(reporter, &reader, &heard);) {
        if (heard.channel != CHAT_PRIVATE || strcmp(heard.sender, target) == 0 ||
            strcmp(name_without_label(heard.recipient), target) == 0) {
            insert(lines, &count, &heard);
        }
    }

    /* What was said here before they came is on their screen too. */
    const struct chat *chat = reporter->room != NULL ? &reporter->room->chat : &talk->screen->chat;
    for (int i = 0; i < chat->count; i++) {
        const struct chat_line *line = chat->lines[i];
        if (hearing_is_speech(line) && !hearing_ignores(reporter, line->sender) &&
            (reporter->room == NULL || room_chat_reaches(line, reporter))) {
            insert(lines, &count, line);
        }
    }
    return count;
}
