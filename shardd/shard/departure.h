/* The ways in which a player leaves the shard. */
#pragma once

#include "shardd/shard/shard.h"

/* Takes them out of any room and off the shard. They must have no session. */
void departure_remove(struct shard *shard, struct player *player);

/* Each says goodbye to their session first, if they have one. */
void departure_expel(struct shard *shard, struct player *player, enum refusal refusal);
void departure_expel_with(struct shard *shard, struct player *player,
                          const struct goodbye *goodbye);

/* After their session has gone without a goodbye: holds their seat, if they are in a match. */
void departure_lose_link(struct shard *shard, struct player *player, int64_t heard_ms);

/* For a session without a player. */
void departure_turn_away_banned(struct session *session, const struct sanction *ban);

/* Removes whoever a ban now covers. */
void departure_enforce_bans(struct shard *shard);

/* After an account has been erased from the database, or given another name there. */
void departure_note_erased(struct shard *shard, int64_t account, const char *folded);
void departure_note_renamed(struct shard *shard, int64_t account, const char *new_name);

/* The same, with a goodbye for its player if they are here. */
void departure_note_name_gone(struct shard *shard, int64_t account, const struct goodbye *goodbye);

/* Removes those whose seats have been held for long enough, and those who took a claimed name while
 * `claim_names` was off, once it is on. */
void departure_sweep(struct shard *shard);
