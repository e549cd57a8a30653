/* Tells clients of the war, and of who is fighting where on every shard. */
#pragma once

#include "shardd/rooms/room.h"

/* Only if it has changed since they were last told, and their client knows of wars. */
void front_show(struct rooms *rooms, struct player *player);

/* At once. The session may be one that only queries. */
void front_send(struct rooms *rooms, struct session *session);

/* As it would be sent to nobody in particular. */
void front_describe(struct rooms *rooms, struct war_view *view);
