/* The shard screen: the list of open rooms, who is online, and the shard-wide chat.
 *
 * Changes aren't broadcast. Players take turns to be brought up to date, a fixed number at a time
 * and one page each, so the traffic has a ceiling however many players and rooms there are. */
#pragma once

#include "shardd/rooms/room.h"

/* Owned by the main loop. */
struct shard_screen_state {
    struct players *players;
    struct rooms *rooms;
    struct chat chat;

    int turns_left;
    int64_t turns_due_ms;
    uint32_t page_version; /* those that the present turns were counted for */
    uint32_t browsing_version;
};

void shard_screen_describe(const struct rooms *rooms, struct shard_profile *profile);
void shard_screen_add_chat(struct shard_screen_state *screen, const struct chat_line *line);
void shard_screen_browse(struct shard_screen_state *screen, struct player *player, int first_room);

/* At once, to a session that only queries. */
void shard_screen_send_page(const struct shard_screen_state *screen, struct session *session,
                            int first_room);

/* Returns when it next needs to. */
int64_t shard_screen_advance(struct shard_screen_state *screen);
