/* Whether a room has a place for a player, and on which side they must play there. */
#pragma once

#include "shardd/rooms/room.h"

/* `wanted` is the side that they would take if they have none yet, or NO_SIDE. */
struct pledge muster_pledge(const struct rooms *rooms, const struct room *room,
                            const struct player *player, int wanted);

/* Why they would be refused with it just now, if at all. */
enum refusal muster_check(const struct rooms *rooms, const struct room *room,
                          const struct player *player, struct pledge pledge);

/* Both, for one who wants no side in particular. */
enum refusal muster_admits(const struct rooms *rooms, const struct room *room,
                           const struct player *player);

/* Whether they are a program that must stay out of quick play and the war. */
bool muster_confines(const struct rooms *rooms, const struct player *player);

/* Whether they are, and this room belongs to either. */
bool muster_excludes(const struct rooms *rooms, const struct room *room,
                     const struct player *player);
