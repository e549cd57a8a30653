/* What a lobby holds: its settings, members and crews. Owned by the main loop. */
#pragma once

#include "proto/message.h"
#include "proto/refusal.h"
#include "room/lobby/policy.h"
#include "room/settings/playlist.h"
#include "room/sim/event.h"

enum {
    NO_OWNER = 0,
    NO_POINT = -1,
    FORCED_START_MS = 3000,
    SWAP_LAPSES_MS = 10000,
    /* Players' ids count up from 1 and stay below this, and bots' count up from it. */
    FIRST_BOT_ID = 1 << 30,
};

typedef int32_t member_id;

/* What the shard remembers of a player's choices. Either may be -1. */
struct preference {
    int faction;
    int preset;
};

/* People with the same id stay on one side. */
struct party_tie {
    int32_t id; /* 0 for none */
    bool shares_vehicle;
};

/* The side that someone must play on. Zeros leave that open. */
struct pledge {
    bool is_made;
    int side;
};

/* It means something only while someone is on the point. */
struct crew {
    preset_id preset;
    bool confirmed;
};

struct member {
    member_id id;
    char name[NAME_SIZE];
    bool bot;
    bool program;
    int skill;
    int32_t rating_hundredths; /* a person's */
    bool ready;
    int point; /* NO_POINT while they have no seat */
    int seat;
    struct preference preference;
    member_id asks; /* whose seat they want or, in another vehicle, whose crew; or 0 */
    int64_t ask_lapses_ms;
    struct party_tie party;
    struct pledge pledge;
};

struct lobby {
    const struct ruleset *rules;
    const struct room_policy *policy;
    enum playlist playlist;
    struct room_settings settings;
    member_id owner; /* NO_OWNER if its policy has none */
    bool running;
    bool is_paused;
    int64_t starts_ms; /* NEVER_MS unless it is counting down */

    struct member *members; /* in the order in which they came */
    int member_count;
    struct crew crews[MAX_VEHICLES];
};

/* The pointer lasts until the members next change. NULL if there is none. */
struct member *lobby_find(const struct lobby *lobby, member_id id);

int lobby_count_people(const struct lobby *lobby);

static inline bool party_ties_match(struct party_tie a, struct party_tie b)
{
    return a.id != 0 && a.id == b.id;
}

/* NO_SIDE if none was made. */
static inline int pledge_side(struct pledge pledge)
{
    return pledge.is_made ? pledge.side : NO_SIDE;
}

static inline bool pledge_allows(struct pledge pledge, int point)
{
    return !pledge.is_made || point % TEAM_SIDES == pledge.side;
}

/* Otherwise it seats them as they come. */
static inline bool lobby_lets_people_choose(const struct lobby *lobby)
{
    return room_has_crews(&lobby->settings) && !lobby->policy->seats_everyone;
}

static inline bool lobby_takes_latecomers(const struct lobby *lobby)
{
    return lobby->policy->has_fillers || lobby->settings.latecomers;
}
