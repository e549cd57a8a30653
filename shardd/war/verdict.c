#include "shardd/war/verdict.h"

#include <sodium.h>

enum {
    /* Someone who was there for less than one part in so many has hardly fought. */
    PRESENT_ONE_IN = 4
};

struct side_count {
    int people; /* who gave any order */
    int stayers;
    int fighters; /* of those who stayed */
};

/* To the war, a program is one more bot. */
static bool has_fought(const struct round_result *result, const struct player_result *player)
{
    return !player->is_program && player->effort == EFFORT_FULL &&
           player->ticks_played >= result->ticks_played / PRESENT_ONE_IN;
}

static struct side_count count_side(const struct round_result *result, int side)
{
    struct side_count count = {0};
    for (int i = 0; i < result->player_count; i++) {
        const struct player_result *player = &result->players[i];
        if (!player->is_program && player->side == side && player->effort != EFFORT_NONE) {
            count.people++;
            count.stayers += player->left_early ? 0 : 1;
            count.fighters += !player->left_early && has_fought(result, player) ? 1 : 0;
        }
    }
    return count;
}

/* Mates could agree on who wins, so they are no opposition to each other. */
static bool has_opponents(const struct round_result *result)
{
    const struct player_result *end = result->players + result->player_count;
    for (const struct player_result *one = result->players; one < end; one++) {
        for (const struct player_result *other = one + 1; other < end; other++) {
            if (one->side != other->side &&
                (one->party_id == 0 || one->party_id != other->party_id) &&
                has_fought(result, one) && has_fought(result, other)) {
                return true;
            }
        }
    }
    return false;
}

/* A loss counts for anyone who played at all, so that to stop playing doesn't cancel it, and nor
 * does leaving. A win over bots has to be fought for, to its end. */
static bool counts(const struct round_result *result, const struct campaign *campaign)
{
    if (result->leading_side == NO_SIDE) {
        return result->completed &&
               count_side(result, 0).fighters + count_side(result, 1).fighters > 0;
    }

    struct side_count winners = count_side(result, result->leading_side);
    struct side_count losers = count_side(result, other_side(result->leading_side));
    if (!result->completed) {
        /* Or two who took turns to walk out could win a battle a minute. */
        bool was_long = result->ticks_played >= campaign->battle_time * TICKS_PER_S / 2;
        return losers.people > 0 && losers.stayers == 0 && (winners.people == 0 || was_long);
    }
    return losers.people > 0 || winners.fighters > 0;
}

bool verdict_reach(const struct round_result *result, const struct campaign *campaign,
                   struct move_record *record)
{
    record->move.winner = result->leading_side;
    record->move.is_against_bots = !has_opponents(result);
    sodium_bin2hex(record->match, sizeof record->match, result->match_id, MATCH_ID_SIZE);

    for (int i = 0; i < result->player_count; i++) {
        const struct player_result *player = &result->players[i];
        if (!player->left_early && has_fought(result, player)) {
            record->fighters[record->fighter_count++] =
                (struct fighter){player->account, player->side};
        }
    }
    return counts(result, campaign);
}
