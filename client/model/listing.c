#include "client/model/listing.h"

#include "base/text.h"
#include "room/settings/rank.h"
#include "room/settings/room_settings.h"
#include "room/sim/mode.h"

struct listing_row listing_get_row(const struct shard_screen *shard, int index)
{
    bool is_match = index >= shard->rooms_count;
    const struct room_listing *room =
        is_match ? &shard->matches[index - shard->rooms_count] : &shard->rooms[index];
    return (struct listing_row){
        .name = room->name,
        .owner = room->owner,
        .theatre = room_theatre_name(room->theatre),
        .game = room->teams && !mode_get(room->mode)->has_zones ? "teams" : mode_name(room->mode),
        .seats_taken = room->seats_taken,
        .seats = room->seats,
        .is_full = room->seats_taken >= room->seats,
        .has_password = room->has_password,
        .is_running = is_match || room->running,
        .is_joined = !is_match || room->admits,
    };
}

void listing_format_record(char line[RECORD_LINE_SIZE], const struct player_record *record,
                           const char *gap, const char *small_gap)
{
    text_format(line, RECORD_LINE_SIZE, "%s%swins %lld%sfrags %lld%srating %.1f (%s)", record->name,
                gap, (long long)record->wins, small_gap, (long long)record->frags, small_gap,
                (double)record->rating_hundredths / 100, rank_name(record));
}
