/* What the shard tells a server list, ready to send. */
#pragma once

#include "proto/a2s.h"
#include "shardd/rooms/room.h"

/* It looks at every player and room. */
void answers_build(struct a2s_packet answers[A2S_TOPIC_COUNT], const struct rooms *rooms);
