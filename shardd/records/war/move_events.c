#include "shardd/records/war/move_events.h"

#include "base/clock.h"
#include "shardd/records/published/event_rows.h"
#include "shardd/records/war/season_id.h"

enum {
    REGION_IS_NEWS_S = S_PER_HOUR,
    SEASON_IS_NEWS_S = S_PER_DAY
};

static void add_region_taken(struct database *database, const struct move_record *record,
                             bool is_own)
{
    const struct war_move *move = &record->move;
    struct shard_event event = {move->time_s, "region_taken",
                                .post_by_s = is_own ? move->time_s + REGION_IS_NEWS_S : 0};
    TEXT_FORMAT(event.key, "region:%s", record->match);
    event_set_details(&event, json_pack("{si ss ss ss}", "season", move->season, "region",
                                        record->region_name, "owner",
                                        record->factions[move->winner], "match", record->match));
    event_rows_add(database, &event);
}

static void add_season_ended(struct database *database, const struct move_record *record,
                             const struct war_map *map, bool is_own)
{
    int64_t time_s = record->move.time_s;
    struct season_id season = season_id_of(record->campaign, map->season);
    struct shard_event event = {time_s, "season_ended",
                                .post_by_s = is_own ? time_s + SEASON_IS_NEWS_S : 0};
    TEXT_FORMAT(event.key, "season:%s", season.text);
    event_set_details(
        &event, json_pack("{si ss ss?}", "season", map->season, "campaign", record->campaign_name,
                          "winner", map->winner != NO_SIDE ? record->factions[map->winner] : NULL));
    event_rows_add(database, &event);
}

void move_events_add(struct database *database, const struct move_record *record,
                     const struct war_map *map, enum war_effect effect, bool is_own)
{
    bool is_conquest = effect == WAR_SEASON_ENDED && record->move.kind == MOVE_BATTLE;
    if (effect == WAR_TAKEN || is_conquest) {
        add_region_taken(database, record, is_own);
    }
    if (effect == WAR_SEASON_ENDED) {
        add_season_ended(database, record, map, is_own);
    }
}
