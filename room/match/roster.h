/* Who plays in a match, and telling everyone so. */
#pragma once

#include "room/match/viewer.h"

void roster_seat_first_round(struct match *match, const struct entrant *entrants, int count);

/* NULL for one who is not present, such as a bot that was relieved while mail was on its way. */
struct match_player *roster_find(struct match *match, member_id id);

/* These change no seat. Nobody is told of one who is added until their presence is set. */
struct match_player *roster_add(struct match *match, const struct entrant *entrant);
void roster_remove(struct match *match, struct match_player *player, bool is_excused);

void roster_swap(struct match *match, const struct match_player *a, const struct match_player *b);
void roster_call_out(struct match *match, const struct match_player *caller,
                     enum bot_command command);
void roster_set_presence(struct match *match, struct match_player *player, enum presence presence);
void roster_introduce(struct match *match, struct viewer *viewer);

/* Either a new replay, or the rest of one that a crash has cut short. */
void roster_begin_journal(struct match *match, bool continues);

/* Their seat in their vehicle, from 1; 0 if they have none. */
int roster_seat_number(const struct match *match, const struct world *world,
                       const struct match_player *player);
