/* Rooms and players across a reload of the assets. A match keeps the catalog that it began with.
 * Every other room moves to the newest, and a player who has another catalog than they now need
 * logs in again, which is when a client fetches what it lacks. */
#pragma once

#include "shardd/rooms/room.h"

/* Takes the catalog over, and returns whether it differs from the present one. */
bool asset_reload_publish(struct rooms *rooms, struct sessions *sessions, struct catalog *catalog);

/* The catalog that a login under this name needs. */
const struct catalog *asset_reload_catalog_for(const struct rooms *rooms, const char *folded);

/* Has the player log in again if need be, holding their seat. Returns whether it did. */
bool asset_reload_renew_player(struct rooms *rooms, struct player *player);

/* Moves a room without a match to the newest catalog. */
void asset_reload_renew_room(struct rooms *rooms, struct room *room);

/* Moves on whoever can, and frees the catalogs that nothing uses. */
void asset_reload_sweep(struct rooms *rooms, struct sessions *sessions);
