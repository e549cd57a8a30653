/* Where the people of a party sit in a lobby: on one side, and in one vehicle if they wish. */
#pragma once

#include "room/lobby/lobby_state.h"

/* For a member without a seat: an empty point, or a mate's with a free seat. NO_POINT if their
 * party asks for no particular one, or there is no room near it. */
int party_seats_choose_point(const struct lobby *lobby, const struct member *member);

/* Where people choose their seats: puts a newcomer with the mates who have chosen, if any have. */
void party_seats_follow_mates(struct lobby *lobby, struct member *member);

/* How many people of a new party the roomier side could seat. */
int party_seats_on_one_side(const struct lobby *lobby);

/* Moves a party's people out of one of its vehicles, into free seats of its others. With
 * `only_sharers`, it takes no notice of those who want a vehicle of their own. False if no vehicle
 * can be spared. */
bool party_seats_spare_vehicle(struct lobby *lobby, struct party_tie party, bool only_sharers);
