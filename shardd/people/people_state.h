/* What lets players find each other, here and across a cluster. Owned by the main loop. */
#pragma once

#include "shardd/people/directory.h"
#include "shardd/people/errands.h"
#include "shardd/people/parties.h"
#include "shardd/social/talk.h"

enum {
    PROMPT_LASTS_MS = 30000 /* for an invitation, or a request to be friends */
};

struct people_state {
    struct context *context;
    struct store *store;
    struct players *players;
    struct rooms *rooms;
    struct talk *talk;

    struct directory directory;
    struct parties parties;
    struct errands errands;
    struct allowance lists; /* for everyone together */
};

/* A registered player whom a command names. They may be anywhere, or offline. */
struct named {
    int64_t account;
    struct name name;
    bool is_claimed;
    bool is_program;
};

static inline struct name_label named_label(const struct named *named)
{
    return name_label(named->name.shown, named->is_program);
}
