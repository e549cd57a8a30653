#include "shardd/rooms/room_events.h"

#include <sodium.h>

#include "base/text.h"

void room_events_add(struct rooms *rooms, const struct room *room, struct shard_event event,
                     json_t *details)
{
    const struct lobby *lobby = &room->lobby;
    const struct region *regions = room->catalog->campaign.regions;
    json_object_update_missing_new(
        details, json_pack("{ss ss ss? ss?}", "mode", mode_name(lobby->settings.mode), "theatre",
                           room_theatre_name(lobby->settings.theatre), "playlist",
                           playlist_get(lobby->playlist)->name, "region",
                           stake_is_set(&room->stake) ? regions[room->stake.region].name : NULL));
    TEXT_COPY(event.room, room->name);
    event_log_add(rooms->events, event, details);
}

static void name_match(const struct room *room, char id[EVENT_KEY_SIZE])
{
    sodium_bin2hex(id, EVENT_KEY_SIZE, match_id(room->match), MATCH_ID_SIZE);
}

static json_t *describe_match(const struct room *room, const char *id)
{
    return json_pack("{ss si}", "match", id, "players", lobby_count_people(&room->lobby));
}

void room_events_add_start(struct rooms *rooms, const struct room *room)
{
    struct shard_event event = {.type = "match_started"};
    name_match(room, event.key);
    room_events_add(rooms, room, event, describe_match(room, event.key));
}

void room_events_add_end(struct rooms *rooms, const struct room *room)
{
    struct shard_event event = {.type = "match_ended"};
    name_match(room, event.follows);
    room_events_add(rooms, room, event, describe_match(room, event.follows));
}
