/* A playlist's room at sea has fewer vehicles than the largest party has people. It grows for a
 * party that has it to itself, and shrinks again between matches. */
#pragma once

#include "room/lobby/lobby_state.h"

bool party_room_can_grow(const struct lobby *lobby);

/* Whether it would, for one more of this party. */
bool party_room_would_grow(const struct lobby *lobby, struct party_tie party);

/* Adds a vehicle for one more of this party. Both return whether the settings changed. */
bool party_room_grow(struct lobby *lobby, struct party_tie party);

/* To the usual sea, if that holds everyone. The caller then seats them. */
bool party_room_shrink(struct lobby *lobby);
