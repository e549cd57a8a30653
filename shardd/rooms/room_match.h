/* A room's match, from the main loop's side: starting it, and seeing it end. */
#pragma once

#include "shardd/rooms/room.h"

/* `has_capacity` is false while the store can't take on another. One that must wait its turn under
 * load keeps its `starts_ms`. */
void room_match_start(struct rooms *rooms, struct room *room, bool has_capacity);

/* For a room that has been restored with a standing, and whose people have yet to come back. False
 * if there is no thread to spare. */
bool room_match_resume(struct rooms *rooms, struct room *room, const struct resumption *resumption);

/* All but what is drawn at random, or taken from the clock or the settings. */
struct match_setup room_match_setup(struct rooms *rooms, struct room *room);

/* For MAIL_OVER, and then MAIL_STOPPED. */
void room_match_finish(struct rooms *rooms, struct room *room);
void room_match_note_seat(struct rooms *rooms, struct room *room, const struct mail *mail);
void room_match_free(struct rooms *rooms, struct room *room);
