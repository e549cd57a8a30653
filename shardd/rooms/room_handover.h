/* A room's part of a handover: the room, its members and its match. */
#pragma once

#include "shardd/common/handover_records.h"
#include "shardd/rooms/room.h"

/* The room and its members. Catalogs are numbered from 1. */
bool room_handover_save(struct room *room, int catalog, struct buffer *state);
bool room_handover_save_match(struct room *room, struct buffer *state);

/* Returns NULL if the record makes no sense. `catalogs` has them by their numbers. */
struct room *room_handover_load(struct rooms *rooms, const struct record *record,
                                const struct catalog *const *catalogs);
bool room_handover_load_member(struct room *room, const struct record *record);

/* Sets `has_new_simulation` if the match was begun with another, and otherwise leaves it. */
bool room_handover_load_match(struct rooms *rooms, struct room *room, const struct record *record,
                              bool *has_new_simulation);

/* Puts a player back, as a member or a spectator. False if the room has no such member. */
bool room_handover_restore_player(struct rooms *rooms, struct room *room, struct player *player,
                                  bool is_watching);

/* Frees every room and match without a word to anyone. The players are left in no list. */
void room_handover_abandon(struct rooms *rooms);
