/* Whom a lobby has a place for, and their coming and going. */
#pragma once

#include "room/lobby/lobby_state.h"

/* How many members it can hold. */
int lobby_capacity(const struct lobby *lobby);
int lobby_capacity_with(const struct room_settings *settings);

/* Why a newcomer would be refused just now, if at all. */
enum refusal lobby_admits(const struct lobby *lobby);
enum refusal lobby_admits_mate(const struct lobby *lobby, struct party_tie party);

/* Seats them with their mates, as far as there is room, and on any side that they are pledged to.
 * The caller has seen that such a side has a place. */
enum refusal lobby_join(struct lobby *lobby, member_id id, const char *name,
                        struct preference preference, struct party_tie party, struct pledge pledge);

/* Moves nobody. A running match is told apart, by MAIL_PARTY. */
void lobby_set_party(struct lobby *lobby, member_id id, struct party_tie party);

/* How many people of one new party could enter just now, and with teams all be on one side. */
int lobby_space_for_party(const struct lobby *lobby);

/* Returns whether the room lives on. */
bool lobby_leave(struct lobby *lobby, member_id id);

/* The running match has put a member at this point, in place of a bot or of 0. */
void lobby_note_seat(struct lobby *lobby, member_id id, int point, preset_id preset,
                     member_id relieved);

/* For this folder's own use: they check nothing, and leave the owner as it is. */
void lobby_add_member(struct lobby *lobby, const struct member *member);
void lobby_remove_member(struct lobby *lobby, struct member *member);
