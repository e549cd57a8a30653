/* A match as one client knows it: the predicted world, the scores, and the news. */
#pragma once

#include "client/match/play_state.h"

struct play *play_new(const struct ruleset *rules, const struct match_begin *begin, int64_t now_ms);
void play_free(struct play *play);

/* Takes the messages that concern a match, and ignores the others. */
void play_take_message(struct play *play, const struct message *message, int64_t now_ms);

/* Keeps the scores. */
void play_forget_news(struct play *play);

/* Never ALLEGIANCE_OWN. */
enum allegiance play_allegiance_of_side(const struct play *play, int side);

/* For one who only watches: moves to the next or last player who has a seat, or between those to
 * the whole map. */
void play_follow_next(struct play *play, int way);
