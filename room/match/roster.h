/* Who plays in a match: seating, leaving, and the turnover of people and bots in quick play. */
#pragma once

#include "room/match/viewer.h"

void roster_seat_first_round(struct match *match, const struct entrant *entrants, int count);
struct match_player *roster_find(struct match *match, member_id id);
void roster_enter(struct match *match, const struct entrant *entrant);
void roster_leave(struct match *match, struct match_player *player, bool removed);
void roster_swap(struct match *match, member_id a, member_id b);
void roster_call_out(struct match *match, member_id caller, enum bot_command command);
void roster_reseat_for_round(struct match *match, const struct world *world);
void roster_set_presence(struct match *match, struct match_player *player, enum presence presence);
void roster_introduce(struct match *match, struct viewer *viewer);
void roster_begin_journal(struct match *match);
