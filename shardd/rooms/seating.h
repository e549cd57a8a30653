/* Requests about spawn points, presets, factions and seats. */
#pragma once

#include "shardd/rooms/room.h"

/* For CHOOSE_POINT, CHOOSE_PRESET, CHOOSE_FACTION and TAKE_SEAT. */
enum refusal seating_choose(struct rooms *rooms, struct player *player,
                            const struct message *message);
enum refusal seating_ask_swap(struct rooms *rooms, struct player *player,
                              const struct message *message);
enum refusal seating_answer_swap(struct rooms *rooms, struct player *player,
                                 const struct message *message);

/* With 0 for `host`, into a vehicle of their own. */
enum refusal seating_climb_in(struct rooms *rooms, struct player *player, member_id host);
