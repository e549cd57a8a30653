#include "shardd/rooms/listing.h"

#include "base/array.h"
#include "base/text.h"
#include "room/lobby/pledges.h"
#include "shardd/rooms/quick_play.h"
#include "shardd/rooms/spectators.h"

void listing_describe(const struct room *room, struct room_listing *listing)
{
    const struct lobby *lobby = &room->lobby;
    const struct player *owner = room_find_player(room, lobby->owner);
    bool takes_latecomers = lobby->running && lobby_takes_latecomers(lobby);
    *listing = (struct room_listing){
        .id = room->id,
        .mode = lobby->settings.mode,
        .seats_taken = takes_latecomers ? lobby_count_people(lobby) : lobby->member_count,
        .seats = takes_latecomers ? lobby->settings.size : lobby_capacity(lobby),
        .theatre = lobby->settings.theatre,
        .teams = lobby->settings.teams,
        .has_password = password_is_set(&room->password),
        .spectators = room->spectator_count,
        .playlist = lobby->playlist,
        .running = lobby->running,
        .admits = lobby_admits(lobby) == REFUSAL_NONE,
        .region = stake_is_set(&room->stake) ? room->stake.region + 1 : 0,
        .fighters = pledges_count(lobby)};
    TEXT_COPY(listing->name, room->name);
    if (owner != NULL) {
        TEXT_COPY(listing->owner, owner->company.circle.is_hidden ? "(hidden)" : owner->name);
    }
}

bool listing_is_open(const struct room *room)
{
    /* One that runs is among the matches, unless it can be joined but not watched. */
    return !room->closed && (!room->lobby.running || (lobby_admits(&room->lobby) == REFUSAL_NONE &&
                                                      spectators_check(room) != REFUSAL_NONE));
}

static void share_some(const struct rooms *rooms, bool joinable, struct shared_rooms *shared)
{
    const struct room *room;
    TAILQ_FOREACH (room, &rooms->all, links.all) {
        bool is_joinable = lobby_admits(&room->lobby) == REFUSAL_NONE;
        if (room->closed || is_joinable != joinable || shared->count == MAX_SHARED_ROOMS) {
            continue;
        }

        struct shared_room *one = ARRAY_APPEND(shared);
        TEXT_COPY(one->folded, room->folded);
        listing_describe(room, &one->listing);
        one->is_open = listing_is_open(room);
        one->is_watchable = spectators_check(room) == REFUSAL_NONE;
        one->appeal = quick_play_appeal(rooms, room);
    }
}

void listing_share(const struct rooms *rooms, struct shared_rooms *shared)
{
    share_some(rooms, true, shared);
    share_some(rooms, false, shared);
}
