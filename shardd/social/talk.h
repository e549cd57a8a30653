/* Chat: what players say, in a room or on the shard screen, and what the shard says to them. No
 * request here is valid for a spectator. */
#pragma once

#include "shardd/social/shard_screen.h"

/* Owned by the main loop. */
struct talk {
    const struct context *context;
    struct rooms *rooms;
    struct shard_screen_state *screen;
    struct allowance screen_allowance; /* for everyone there together */
    int64_t last_line_id;
};

/* The text is clean, and not empty. A refusal is sent from here, since a mute has its own words. */
void talk_say(struct talk *talk, struct player *player, int channel, const char *text);
enum refusal talk_unsay(struct talk *talk, struct player *player, int64_t line_id);
enum refusal talk_call_out(struct talk *talk, struct player *player, int number);

/* From an admin to everyone, and from the shard to one session. */
void talk_announce(struct talk *talk, const char *text);
void talk_whisper(struct talk *talk, struct session *session, const char *text);
