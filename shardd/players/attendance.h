/* Keeps the record of players' visits. A visit lasts for as long as the shard has its player, and
 * so through a redial or an upgrade. Owned by the main loop. */
#pragma once

#include "shardd/players/player.h"

struct attendance {
    struct players *players;
    struct store *store;
    int64_t counted_hour; /* since 1970: the last in which all who were online have been counted */
    int64_t due_ms;
};

/* After each login. One by another way in starts a new visit. `has_moved` is for a player whom
 * another shard has sent. */
void attendance_note_login(struct attendance *attendance, struct player *player, bool has_moved);

/* If they don't come back, their visit has ended when they were last heard. */
void attendance_note_silence(struct attendance *attendance, struct player *player,
                             int64_t heard_ms);
void attendance_note_departure(struct attendance *attendance, struct player *player);

/* Counts those who are still there in each new hour. It asks for no wake-up, since the main loop
 * turns often while there are players. */
void attendance_advance(struct attendance *attendance);
