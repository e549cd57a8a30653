#include "shardd/records/rollups/balance_rows.h"

#include <string.h>

#include "base/clock.h"
#include "room/sim/event.h"

enum verdict {
    VERDICT_NONE, /* it is a round, but no part of the sample */
    VERDICT_LOST,
    VERDICT_WON,
};

typedef const char *trait_reader(const struct player_result *player);

static void add(struct database *database, const struct round_result *result, const char *kind,
                const char *name, enum verdict verdict)
{
    sql_run(database,
            "INSERT INTO balance VALUES (?1, ?2, ?3, 1, ?4, ?5) ON CONFLICT DO UPDATE"
            " SET rounds = rounds + 1, sample = sample + ?4, wins = wins + ?5",
            SQL_VALUES(SQL_INT(result->ended_s / S_PER_DAY * S_PER_DAY), SQL_TEXT(kind),
                       SQL_TEXT(name), SQL_INT(verdict != VERDICT_NONE),
                       SQL_INT(verdict == VERDICT_WON)));
}

static const char *vehicle_of(const struct player_result *player)
{
    return player->vehicle;
}

static const char *faction_of(const struct player_result *player)
{
    return strcmp(player->faction, RESULT_NONE) != 0 ? player->faction : "";
}

static bool has_side_won(const struct round_result *result, int side)
{
    bool has_won = result->has_teams && side == result->leading_side;
    for (int i = 0; i < result->player_count; i++) {
        has_won = has_won || (result->players[i].side == side && result->players[i].won);
    }
    return has_won;
}

static bool is_first_on_side(const struct round_result *result, int index, trait_reader *trait)
{
    const struct player_result *player = &result->players[index];
    for (const struct player_result *other = result->players; other < player; other++) {
        if (!other->is_program && other->side == player->side &&
            strcmp(trait(other), trait(player)) == 0) {
            return false;
        }
    }
    return true;
}

/* Team-mates win or lose together, so to count each would overstate the sample. */
static void add_sides(struct database *database, const struct round_result *result,
                      const char *kind, trait_reader *trait)
{
    for (int i = 0; i < result->player_count; i++) {
        const struct player_result *player = &result->players[i];
        if (!player->is_program && trait(player)[0] != '\0' && is_first_on_side(result, i, trait)) {
            add(database, result, kind, trait(player),
                has_side_won(result, player->side) ? VERDICT_WON : VERDICT_LOST);
        }
    }
}

static enum verdict verdict_for_first_side(const struct round_result *result)
{
    if (!result->has_teams || result->leading_side == NO_SIDE) {
        return VERDICT_NONE;
    }
    return result->leading_side == 0 ? VERDICT_WON : VERDICT_LOST;
}

static bool has_people(const struct round_result *result)
{
    for (int i = 0; i < result->player_count; i++) {
        if (!result->players[i].is_program) {
            return true;
        }
    }
    return false;
}

void balance_rows_add(struct database *database, const struct round_result *result)
{
    if (result->completed && result->map[0] != '\0' && has_people(result)) {
        add(database, result, "map", result->map, verdict_for_first_side(result));
        add_sides(database, result, "vehicle", vehicle_of);
        add_sides(database, result, "faction", faction_of);
    }
}
