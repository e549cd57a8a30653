/* The one way in which another's line of chat reaches a player. The latest are kept in memory, as
 * the evidence for any report that the player makes. */
#pragma once

#include "proto/encoding/record.h"
#include "shardd/players/player.h"

enum {
    MAX_HEARD_BYTES = 8192
};

/* Sends it in a form that their client knows, unless they ignore its sender. Returns whether it
 * did.
 */
bool hearing_deliver(struct player *player, const struct chat_line *line);

/* By a name as it is shown. */
bool hearing_ignores(const struct player *player, const char *name);

/* Takes the next of the lines that are kept, oldest first. The reader starts zeroed. */
bool hearing_recall(const struct player *player, struct record_reader *reader,
                    struct chat_line *line);

/* Whether a player said it, and it is more than the taking back of another. */
static inline bool hearing_is_speech(const struct chat_line *line)
{
    return line->deletes == 0 && line->sender[0] != '[';
}
