/* Whom a round rates. It leaves out whoever
 *
 * - idled for most of it, and they also rank last;
 * - came after half of it, changed sides, or was removed by someone else;
 * - played a round between unequal teams, unless the smaller won;
 * - played against their own party, unless chance picks their side as the one that counts for it.
 *
 * Ratings don't know of bots, so two teams are rated with as many people on one as on the other.
 * People and programs are rated apart, and each take the others for bots. */
#pragma once

#include "room/match/match_state.h"
#include "room/match/outcome/result.h"

void fairness_note_order(struct tally *tally, int32_t tick);

/* For a round that has gone on until this tick. */
bool fairness_is_idle(const struct match *match, const struct tally *tally, int32_t tick);
bool fairness_excuses(const struct match *match, const struct tally *tally, int32_t tick);

/* Rates each party on one side only, so that mates gain nothing by losing to each other. */
void fairness_part_mates(const struct match *match, struct round_result *result);

/* Leaves out more of a completed team round's people, and takes `is_unrated` as it is. */
void fairness_even_teams(const struct match *match, struct round_result *result, int winning_side);

/* Last of all, decides whether the round is rated. */
void fairness_settle(struct round_result *result);

/* Up to that tick. */
enum effort fairness_effort(const struct match *match, const struct tally *tally, int32_t tick);
