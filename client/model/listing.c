#include "client/model/listing.h"

#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "client/model/war_words.h"
#include "room/settings/playlist.h"
#include "room/settings/rank.h"
#include "room/settings/room_settings.h"
#include "room/sim/mode.h"

static const struct room_listing *find_room(const struct shard_screen *shard, int index)
{
    return index < shard->rooms_count ? &shard->rooms[index]
                                      : &shard->matches[index - shard->rooms_count];
}

static const char *name_game(const struct room_listing *room)
{
    if (playlist_get(room->playlist)->title != NULL) {
        return playlist_get(room->playlist)->title;
    }
    return room->teams && !mode_get(room->mode)->has_zones ? "teams" : mode_name(room->mode);
}

struct listing_row listing_get_row(const struct shard_screen *shard, int index)
{
    bool is_match = index >= shard->rooms_count;
    const struct room_listing *room = find_room(shard, index);
    return (struct listing_row){
        .name = room->name,
        .owner = room->owner,
        .theatre = room_theatre_name(room->theatre),
        .game = name_game(room),
        .seats_taken = room->seats_taken,
        .seats = room->seats,
        .is_full = room->seats_taken >= room->seats,
        .has_password = room->has_password,
        .is_running = is_match || room->running,
        .is_joined = !is_match || room->admits,
        .is_standing = room->is_standing,
        .has_roster = room->has_roster,
    };
}

struct banner listing_get_note(const struct client *client, int index, int64_t now_ms)
{
    const struct room_listing *room = find_room(&client->shard_screen, index);
    struct banner note = {TONE_PLAIN};
    if (room->starts_in_s > 0 && !room->running) {
        int64_t seconds = room->starts_in_s - (now_ms - client->shard_screen_ms) / MS_PER_S;
        char span[SPAN_TEXT_SIZE];
        war_words_span(span, seconds);
        note.tone = seconds < S_PER_HOUR ? TONE_WAITING : TONE_PLAIN;
        TEXT_FORMAT(note.text, "Starts in %s", span);
    } else if (room->is_standing) {
        TEXT_COPY(note.text, "Standing room");
    }

    if (war_is_on(client) && campaign_has_region(client->campaign, room->region - 1)) {
        TEXT_APPEND(note.text, "%s %s", note.text[0] != '\0' ? ", for" : "For",
                    client->war.view.regions[room->region - 1].name);
    }
    return note;
}

void listing_format_record(char line[RECORD_LINE_SIZE], const struct player_record *record,
                           const char *gap, const char *small_gap)
{
    text_format(line, RECORD_LINE_SIZE, "%s%swins %lld%sfrags %lld%srating %.1f (%s)",
                name_label(record->name, record->program).text, gap, (long long)record->wins,
                small_gap, (long long)record->frags, small_gap,
                (double)record->rating_hundredths / 100, rank_name(record));
}

struct banner listing_room_title(const struct room_view *room)
{
    const char *playlist = playlist_get(room->playlist)->title;
    struct banner title = {TONE_PLAIN};
    TEXT_COPY(title.text, room->name);
    if (playlist != NULL && strstr(room->name, playlist) == NULL) {
        TEXT_APPEND(title.text, ": %s", playlist);
    }
    return title;
}
