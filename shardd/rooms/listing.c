#include "shardd/rooms/listing.h"

#include "base/array.h"
#include "base/text.h"
#include "room/lobby/pledges.h"
#include "shardd/rooms/quick_play.h"
#include "shardd/rooms/spectators.h"

static int64_t scheduled_s(const struct rooms *rooms, const struct room *room)
{
    const struct charter *charter = rooms_charter_of(rooms, room);
    return charter != NULL ? charter->timetable.starts_s : 0;
}

static int32_t seconds_until(const struct rooms *rooms, int64_t starts_s)
{
    return starts_s > 0 ? (int32_t)CLAMP(starts_s - context_wall_s(rooms->context), 0, INT32_MAX)
                        : 0;
}

struct room_listing listing_of_shared(const struct rooms *rooms, const struct shared_room *room)
{
    struct room_listing listing = room->listing;
    listing.starts_in_s = seconds_until(rooms, room->starts_s);
    return listing;
}

void listing_describe(const struct rooms *rooms, const struct room *room,
                      struct room_listing *listing)
{
    const struct lobby *lobby = &room->lobby;
    const struct charter *charter = rooms_charter_of(rooms, room);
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
        .fighters = pledges_count(lobby),
        .is_standing = lobby->policy->is_standing,
        .has_roster = charter != NULL && charter->roster.is_set,
        .starts_in_s = seconds_until(rooms, scheduled_s(rooms, room))};
    TEXT_COPY(listing->name, room->name);
    if (owner != NULL) {
        TEXT_COPY(listing->owner,
                  owner->company.circle.is_hidden ? HIDDEN_OWNER : player_label(owner).text);
    }
}

bool listing_is_open(const struct room *room)
{
    /* One that runs is among the matches, unless it can't be watched and yet must be found. */
    bool must_be_found =
        room->lobby.policy->is_standing || lobby_admits(&room->lobby) == REFUSAL_NONE;
    return !room->closed &&
           (!room->lobby.running || (must_be_found && spectators_check(room) != REFUSAL_NONE));
}

static void share_some(const struct rooms *rooms, bool joinable, struct shared_rooms *shared)
{
    const struct room *room;
    TAILQ_FOREACH (room, &rooms->all, links.all) {
        bool is_joinable =
            room->lobby.policy->is_standing || lobby_admits(&room->lobby) == REFUSAL_NONE;
        if (room->closed || is_joinable != joinable || shared->count == MAX_SHARED_ROOMS) {
            continue;
        }

        struct shared_room *one = ARRAY_APPEND(shared);
        TEXT_COPY(one->folded, room->folded);
        listing_describe(rooms, room, &one->listing);
        one->starts_s = scheduled_s(rooms, room);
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
