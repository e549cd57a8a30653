/* Chat: what players say, in a room or on the shard screen, and what the shard says to them. */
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

/* If so, it sends them the refusal of a `SAY`. */
bool talk_is_muted(struct talk *talk, struct player *player);

/* A player's line with an id and a time, for the caller to deliver. */
struct chat_line talk_new_line(struct talk *talk, enum chat_channel channel, const char *sender,
                               const char *text);

/* From an admin to everyone, and from the shard to one session. */
void talk_announce(struct talk *talk, const char *text);
void talk_whisper(struct talk *talk, struct session *session, const char *text);

/* From the shard to one player. The second goes as a private line, which a client keeps when it
 * changes screens. */
PRINTF_LIKE(3, 4)
void talk_tell(struct talk *talk, const struct player *player, const char *format, ...);
void talk_notify(struct talk *talk, struct player *player, const char *text);

/* To a client that can show one. Say the same in a line too. */
void talk_prompt(const struct player *player, const struct prompt *prompt);
