/* The war's part of a round's result: the move that commits with it, and what its players hear. */
#pragma once

#include "room/match/outcome/result.h"
#include "shardd/rooms/room.h"

struct battle_report;

/* To be freed. NULL unless the room fought for a region. */
struct battle_report *battle_report_new(const struct rooms *rooms, const struct room *room,
                                        const struct round_result *result);

/* On the store thread, in the round's transaction. A round that was there already moves nothing. */
void battle_report_write(struct battle_report *report, struct database *database, bool is_new);

/* After the commit. */
void battle_report_announce(const struct battle_report *report, struct rooms *rooms,
                            const struct round_result *result);
