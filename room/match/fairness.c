#include "room/match/fairness.h"

#include "room/sim/arena/random.h"
#include "room/sim/mode.h"

enum {
    /* An order counts as this much activity, of which a third of one's time is enough. */
    ORDER_TICKS = 10 * TICKS_PER_S,
    ACTIVE_ONE_IN = 3
};

void fairness_note_order(struct tally *tally, int32_t tick)
{
    if (tally->last_order_tick != 0) {
        tally->active_ticks += MIN(tick - tally->last_order_tick, ORDER_TICKS);
    }
    tally->last_order_tick = MAX(tick, 1);
}

bool fairness_is_idle(const struct match *match, const struct tally *tally, int32_t tick)
{
    int32_t lost_tick = match->round.lost_tick[tally->vehicle];
    bool is_out = lost_tick != 0 && !mode_get(match->setup.settings.mode)->respawns;
    int32_t ticks =
        (is_out ? lost_tick : tick) - MAX(tally->first_tick, match->round.play_start_tick);
    return tally->last_order_tick == 0 ||
           (tally->active_ticks + ORDER_TICKS) * ACTIVE_ONE_IN < ticks;
}

enum effort fairness_effort(const struct match *match, const struct tally *tally, int32_t tick)
{
    if (tally->last_order_tick == 0) {
        return EFFORT_NONE;
    }
    return fairness_is_idle(match, tally, tick) ? EFFORT_SLIGHT : EFFORT_FULL;
}

bool fairness_excuses(const struct match *match, const struct tally *tally, int32_t tick)
{
    int32_t start_tick = match->round.play_start_tick;
    bool came_late = tally->first_tick > start_tick + (tick - start_tick) / 2;
    return tally->is_excused || came_late ||
           (tally->left_tick == 0 && fairness_is_idle(match, tally, tick));
}

void fairness_part_mates(const struct match *match, struct round_result *result)
{
    /* Nobody can foresee the choice, or the others would know whom to let win. */
    uint64_t random = match->setup.secret_seed ^ (uint64_t)result->round;
    for (int first = 0; first < result->player_count; first++) {
        struct player_result *mates[MAX_PLAYERS];
        int count = 0;
        int32_t party_id = result->players[first].party_id;
        for (int i = first; i < result->player_count && party_id != 0; i++) {
            if (result->players[i].party_id == party_id && !result->players[i].is_unrated) {
                mates[count++] = &result->players[i];
            }
        }

        int kept_side = count > 0 ? mates[random_between(&random, 0, count - 1)]->side : NO_SIDE;
        for (int i = 0; i < count; i++) {
            mates[i]->is_unrated = mates[i]->side != kept_side;
        }
    }
}

static bool counts_for(const struct player_result *player, int side, bool of_programs)
{
    return player->is_program == of_programs && player->side == side && !player->is_unrated &&
           !player->left_early;
}

static void even_teams(const struct match *match, struct round_result *result, int winning_side,
                       bool of_programs)
{
    int members[TEAM_SIDES] = {0};
    int rated[TEAM_SIDES] = {0};
    for (const struct match_player *player = match->players;
         player < match->players + match->player_capacity; player++) {
        if (player->used && player->tally.took_part && player->tally.left_tick == 0) {
            members[player->tally.vehicle % TEAM_SIDES]++;
        }
    }
    for (int i = 0; i < result->player_count; i++) {
        int side = result->players[i].side;
        rated[side] += counts_for(&result->players[i], side, of_programs) ? 1 : 0;
    }

    /* With nobody left on one side, those who walked out are all that there is to rate against. */
    int kept = MIN(rated[0], rated[1]);
    if (kept == 0) {
        return;
    }

    int smaller = members[0] < members[1] ? 0 : 1;
    if (members[0] != members[1] && winning_side != smaller) {
        kept = 0;
    }

    /* Who is left out goes by chance, so that it isn't always the same person. */
    int first = (int)((match->setup.secret_seed + (uint64_t)result->round) %
                      (uint64_t)result->player_count);
    for (int i = 0; i < result->player_count; i++) {
        struct player_result *player = &result->players[(first + i) % result->player_count];
        if (counts_for(player, player->side, of_programs) && rated[player->side] > kept) {
            player->is_unrated = true;
            rated[player->side]--;
        }
    }
}

void fairness_even_teams(const struct match *match, struct round_result *result, int winning_side)
{
    even_teams(match, result, winning_side, false);
    even_teams(match, result, winning_side, true);
}

/* A round that was cut short is rated only to put those who walked out last. */
static bool is_contest(const struct round_result *result, bool of_programs)
{
    uint32_t sides = 0;
    bool anyone_left = false;
    for (int i = 0; i < result->player_count; i++) {
        const struct player_result *player = &result->players[i];
        if (player->is_program == of_programs && !player->is_unrated) {
            sides |= UINT32_C(1) << player->side;
            anyone_left = anyone_left || player->left_early;
        }
    }
    return __builtin_popcount(sides) >= 2 && (result->completed || anyone_left);
}

void fairness_settle(struct round_result *result)
{
    bool rates_people = is_contest(result, false);
    bool rates_programs = is_contest(result, true);
    result->rated = rates_people || rates_programs;

    for (int i = 0; i < result->player_count && result->rated; i++) {
        struct player_result *player = &result->players[i];
        if (!(player->is_program ? rates_programs : rates_people)) {
            player->is_unrated = true;
        }
    }
}
