#include "shardd/records/war/situation.h"

#include "base/clock.h"
#include "shardd/records/war/allegiance.h"
#include "shardd/records/war/moves.h"

enum {
    ACTIVE_FOR_S = 7 * S_PER_DAY
};

void situation_read(struct database *database, struct situation *situation, int64_t now_s)
{
    const char *campaign = situation->campaign;
    struct war_map latest = moves_read_map(database, campaign);
    bool is_under_way = latest.season > 0 && !latest.is_over;
    situation->season = is_under_way ? latest.season : latest.season + 1;
    situation->map = is_under_way ? latest : (struct war_map){0};
    situation->moved_s = sql_integer(database, "SELECT max(time) FROM war_moves WHERE campaign = ?",
                                     SQL_VALUES(SQL_TEXT(campaign)));

    struct season_id season = season_id_of(campaign, situation->season);
    situation->leaders = merits_read_best(database, &season);
    for (int side = 0; side < TEAM_SIDES; side++) {
        situation->active[side] = allegiance_count(database, &season, side, now_s - ACTIVE_FOR_S);
    }

    struct war_map ending = moves_read_last_ending(database, campaign);
    struct season_id last_season = season_id_of(campaign, ending.season);
    situation->last_winner = ending.is_over ? ending.winner : NO_SIDE;
    situation->last_honours = merits_read_best(database, &last_season);
}

struct war_map situation_map(const struct situation *situation, const struct campaign *campaign)
{
    return situation->map.region_count == campaign->region_count
               ? situation->map
               : war_map_fresh(campaign, situation->season);
}
