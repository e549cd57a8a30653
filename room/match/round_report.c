#include "room/match/round_report.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "room/match/fairness.h"
#include "room/match/roster.h"
#include "room/sim/mode.h"

enum {
    STANDING_LEFT = -2,
    STANDING_IDLE = -1
};

/* How well a player's side did. Higher is better. */
static int32_t standing(const struct match *match, const struct world *world,
                        const struct tally *tally, const struct outcome *outcome)
{
    if (tally->left_tick != 0) {
        return STANDING_LEFT;
    }

    if (fairness_is_idle(match, tally, world->tick)) {
        return STANDING_IDLE;
    }

    int side = world->vehicles[tally->vehicle].side;
    if (match->setup.settings.teams) {
        return side == outcome->winning_side ? 1 : 0;
    }

    struct side_record record = {0};
    for (int i = 0; i < match->player_capacity; i++) {
        const struct tally *other = &match->players[i].tally;
        if (other->took_part && other->left_tick == 0 &&
            world->vehicles[other->vehicle].side == side) {
            int32_t lost_tick = match->round.lost_tick[other->vehicle];
            record.survived_until_tick =
                MAX(record.survived_until_tick, lost_tick != 0 ? lost_tick : INT32_MAX);
        }
    }
    for (int i = 0; i < world->vehicle_count; i++) {
        if (world->vehicles[i].side == side) {
            record.frags += match->round.vehicle_frags[i];
        }
    }
    return mode_get(match->setup.settings.mode)->standing(&record);
}

static void describe_post(const struct match *match, const struct world *world,
                          const struct match_player *player, struct player_result *result)
{
    const struct tally *tally = &player->tally;
    const struct vehicle *vehicle = &world->vehicles[tally->vehicle];
    const struct preset *preset = arena_preset(&match->timeline.arena, vehicle);
    TEXT_COPY(result->vehicle, preset->id);
    TEXT_COPY(result->faction, preset->faction != NO_FACTION
                                   ? match->setup.rules->factions[preset->faction].id
                                   : RESULT_NONE);

    int number =
        tally->left_tick != 0 ? tally->left_seat_number : roster_seat_number(match, world, player);
    if (number > 0 && number <= preset->seat_count) {
        TEXT_COPY(result->seat, preset->seats[number - 1].name);
    }
    for (char *letter = result->seat; *letter != '\0'; letter++) {
        *letter = *letter >= 'A' && *letter <= 'Z' ? (char)(*letter - 'A' + 'a') : *letter;
    }
}

static void describe_player(const struct match *match, const struct world *world,
                            const struct match_player *player, struct player_result *result)
{
    const struct tally *tally = &player->tally;
    int32_t last_tick = tally->left_tick != 0 ? MIN(tally->left_tick, world->tick) : world->tick;
    result->account = player->entrant.account;
    result->is_program = player->entrant.is_program;
    result->side = world->vehicles[tally->vehicle].side;
    result->left_early = tally->left_tick != 0;
    result->is_unrated = fairness_excuses(match, tally, world->tick);
    result->effort = fairness_effort(match, tally, last_tick);
    result->party_id = tally->party_id;
    result->frags = tally->frags;
    result->deaths = tally->deaths;
    result->ticks_played = MAX(last_tick - MAX(match->round.play_start_tick, tally->first_tick), 0);
    describe_post(match, world, player, result);

    for (int id = 1;
         id <= match->setup.rules->weapon_count && result->weapon_count < MAX_WEAPONS_USED; id++) {
        if (tally->shots[id] > 0) {
            struct weapon_result *weapon = &result->weapons[result->weapon_count++];
            TEXT_COPY(weapon->id, match->setup.rules->weapons[id].id);
            weapon->shots = tally->shots[id];
            weapon->hits = tally->hits[id];
        }
    }
}

static void rank_players(struct round_result *result, const int32_t *standings)
{
    for (int i = 0; i < result->player_count; i++) {
        struct player_result *player = &result->players[i];
        player->rank = 1;
        for (int j = 0; j < result->player_count; j++) {
            if (standings[j] > standings[i] && (result->completed || player->left_early)) {
                player->rank++;
            }
        }
    }
}

static struct match_standing *describe_standing(const struct match *match,
                                                const struct world *world, bool goes_on)
{
    struct match_standing *standing = memory_new(1, standing_size(match->player_capacity));
    memcpy(standing->match_id, match->setup.id, MATCH_ID_SIZE);
    standing->started_s = match->setup.started_s;
    standing->round = goes_on ? world->round : 0;
    standing->map_seed = world->map_seed;
    standing->side_wins = match->side_wins;
    for (int i = 0; i < match->player_capacity; i++) {
        const struct match_player *player = &match->players[i];
        if (player_is_present(player)) {
            standing->members[standing->member_count++] =
                (struct member_standing){player->entrant.id, player->score, player->feats};
        }
    }
    return standing;
}

void round_report_send(struct match *match, const struct world *world,
                       const struct outcome *outcome, bool goes_on)
{
    static const struct outcome undecided = {.winning_side = NO_SIDE};

    bool completed = outcome != NULL;
    outcome = completed ? outcome : &undecided;

    struct round_result *result =
        memory_new(1, sizeof *result + (size_t)match->player_capacity * sizeof result->players[0]);
    int32_t standings[MAX_PLAYERS] = {0};
    memcpy(result->match_id, match->setup.id, MATCH_ID_SIZE);
    result->match_started_s = match->setup.started_s;
    result->ended_s = match->setup.started_s + match->setup.lost_s + world->tick / TICKS_PER_S;
    result->mode = match->setup.settings.mode;
    result->theatre = match->setup.settings.theatre;
    result->has_teams = match->setup.settings.teams;
    TEXT_COPY(result->map, result->theatre == THEATRE_LAND
                               ? match->setup.rules->maps[match->setup.settings.map].id
                               : room_theatre_name(THEATRE_SEA));
    result->round = match->round.number;
    result->ticks_played = world->tick - match->round.play_start_tick;
    result->completed = completed;
    result->leading_side = completed ? outcome->winning_side
                                     : mode_outcome(&match->timeline.arena, world).winning_side;

    for (int i = 0; i < match->player_capacity; i++) {
        const struct match_player *player = &match->players[i];
        if (player->used && player->tally.took_part && player_is_bot(player)) {
            result->bot_count++;
        } else if (player->used && player->tally.took_part) {
            standings[result->player_count] = standing(match, world, &player->tally, outcome);
            result->players[result->player_count].won =
                tally_has_won(&player->tally, outcome->winners);
            describe_player(match, world, player, &result->players[result->player_count++]);
        }
    }

    fairness_part_mates(match, result);
    if (completed && match->setup.settings.teams) {
        fairness_even_teams(match, result, outcome->winning_side);
    }
    fairness_settle(result);
    rank_players(result, standings);

    struct match_standing *after = describe_standing(match, world, goes_on);
    match_report(match, (struct mail){.kind = MAIL_ROUND, .result = result}, after,
                 standing_size(after->member_count));
    free(after);
}
