/* What the site may show of the stored stats: shardctl's answers, without the players who hide and
 * without paths. Each returns a new value. */
#pragma once

#include "shardd/stats/top_query.h"
#include "web/source/archive.h"
#include "web/source/survey.h"

enum {
    PUBLIC_MOST_ROWS = 100
};

/* An id, by any spelling of the name. 0 if there is none, or they hide. */
int64_t public_find_player(struct archive *archive, const char *name);

/* Nor does it have those who have yet to play a round. */
json_t *public_top(struct archive *archive, struct top_query query);

/* Their totals, with `history`, `weapons` and `ratings`. */
json_t *public_player(struct archive *archive, int64_t player);

/* In these two, `replay` says whether there is one. The second has the `results` of its last so
 * many rounds, in which the name of one who hides is null; and is NULL if there is no such match.
 */
json_t *public_latest_matches(struct archive *archive, int limit);
json_t *public_match(struct archive *archive, int64_t match, int64_t rounds);

/* [{name, program, rounds, wins, frags, deaths}] over all of its rounds, best first. */
json_t *public_match_totals(struct archive *archive, int64_t match, int limit);

/* By which the shard knows a match's replay. Zeros if there is no such match. */
struct match_id public_replay_id(struct archive *archive, int64_t match);

/* False if the shard has no war. */
bool public_war(struct archive *archive, const struct survey *survey, struct war_view *view);

/* Those that have ended, as shardctl's `seasons` has them. */
json_t *public_seasons(struct archive *archive, int limit);

/* The survey's, each with its region by name. */
json_t *public_rooms(const struct archive *archive, const struct survey *survey);
