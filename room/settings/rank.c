#include "room/settings/rank.h"

#include "base/macros.h"

enum {
    NEWCOMER_ROUNDS = 3,
    /* Frags for a hundred deaths, at which bots get better. */
    NORMAL_FRAGS = 150,
    HARD_FRAGS = 300,
};

/* Best first. */
static const struct rank {
    const char *name;
    int64_t from_hundredths;
    int bot_skill;
} ranks[] = {
    {"Admiral", 3000, 2},    {"Commodore", 2300, 2}, {"Captain", 1600, 1},
    {"Lieutenant", 1000, 1}, {"Ensign", 400, 0},     {"Cadet", INT64_MIN, 0},
};

static const struct rank *rank_of(const struct player_record *record)
{
    const struct rank *rank = ranks;
    while (record->rating_hundredths < rank->from_hundredths) {
        rank++;
    }
    return rank;
}

const char *rank_name(const struct player_record *record)
{
    return record->provisional ? "provisional" : rank_of(record)->name;
}

bool rank_is_newcomer(const struct player_record *record)
{
    return record->rounds < NEWCOMER_ROUNDS;
}

/* Someone who plays only bots is never rated, so until then their frags speak for them. */
int rank_bot_skill(const struct player_record *record)
{
    if (!record->provisional) {
        return rank_of(record)->bot_skill;
    }

    int64_t frags =
        rank_is_newcomer(record) ? 0 : 100 * record->frags / MAX(record->deaths, NEWCOMER_ROUNDS);
    if (frags >= HARD_FRAGS) {
        return 2;
    }
    return frags >= NORMAL_FRAGS ? 1 : 0;
}
