/* Decides by the shard's load whether a room may start its match, and keeps that load up to date.
 */
#pragma once

#include "shardd/rooms/room.h"

/* Takes a reading if one is due. Returns when the next is. */
int64_t match_admission_advance(struct rooms *rooms);

/* START_LATER holds until `rooms->admission.due_ms`. */
enum start_verdict match_admission_ask(struct rooms *rooms, const struct room *room);
