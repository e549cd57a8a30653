/* Players joining and leaving a room, which closes when it can't go on without them. */
#pragma once

#include "shardd/rooms/room.h"

enum refusal members_join(struct rooms *rooms, struct room *room, struct player *player);

/* The same, for one who would take this side in the war if they have none yet. */
enum refusal members_join_side(struct rooms *rooms, struct room *room, struct player *player,
                               int side);

/* Only the lists: for one who is in the lobby already. */
void members_link(struct rooms *rooms, struct room *room, struct player *player);

/* They have no location afterwards. */
void members_leave(struct rooms *rooms, struct player *player);

/* The same, and returns them to the shard screen with a reason. */
void members_send_out(struct rooms *rooms, struct player *player, enum refusal reason);

/* The owner's request to remove a player or a bot. */
enum refusal members_remove(struct rooms *rooms, struct player *owner, member_id target);

/* Refused if a member's client is too old for them. A spectator whose client is, is sent out. */
enum refusal members_change_settings(struct rooms *rooms, struct player *owner,
                                     const struct room_settings *settings);

/* Ends its match, and returns everyone to the shard screen with a reason. */
void members_close_room(struct rooms *rooms, struct room *room, enum refusal reason);
