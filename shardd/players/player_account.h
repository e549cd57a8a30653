/* What a player who is online changes in their account. */
#pragma once

#include "shardd/players/player.h"

/* Keeps a hash of the address that they have logged in from. */
void player_account_note_address(struct store *store, const struct players *players,
                                 const struct player *player);

/* Notes when they were last seen, with their faction and last vehicle. */
void player_account_mark_seen(struct store *store, const struct context *context,
                              const struct player *player);

enum refusal player_account_save_options(struct store *store, struct player *player,
                                         const struct stored_options *options);

/* For the holder of one of the name's keys. */
enum refusal player_account_ask_code(struct store *store, const struct context *context,
                                     struct player *player);
