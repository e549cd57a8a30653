/* What a chat command is, and what it is given to work with. It answers in chat lines, so that it
 * works from every client. */
#pragma once

#include "shardd/shard/shard.h"

/* How its arguments begin. */
enum chat_naming {
    NAMES_NOBODY,
    NAMES_PLAYER,          /* and has nothing else */
    NAMES_PLAYER_OR_NONE,  /* the same, or nothing at all */
    NAMES_PLAYER_AND_TEXT, /* and both must be there */
};

enum chat_need {
    NEEDS_TEXT = 1 << 0,    /* for one that names nobody */
    NEEDS_VOICE = 1 << 1,   /* it reaches others, so it isn't for one who is muted */
    NEEDS_ANOTHER = 1 << 2, /* the name must not be the player's own */
    NEEDS_ONLINE = 1 << 3,  /* whom it names */
};

struct chat_call {
    struct shard *shard;
    struct player *player;
    const struct named *other;          /* or NULL */
    const struct player_record *record; /* the other's */
    const char *text;                   /* what is left of the arguments, as it was typed */
};

struct chat_command {
    const char *name; /* NULL ends a group */
    const char *arguments;
    const char *summary;
    void (*run)(const struct chat_call *call);
    enum chat_naming naming;
    unsigned needs;

    const char *keyword; /* if this is all of its arguments, it is text and names nobody */

    /* Whether help lists it for this player just now. NULL for always. */
    bool (*is_offered)(const struct player *player);
};

PRINTF_LIKE(2, 3) void chat_call_answer(const struct chat_call *call, const char *format, ...);
