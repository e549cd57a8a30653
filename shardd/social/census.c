#include "shardd/social/census.h"

#include "shardd/rooms/listing.h"
#include "shardd/rooms/spectators.h"

/* Counts one more room, and returns its row if it falls on this page. */
static struct room_census *count_room(struct census *census, int first_room)
{
    bool is_wanted = census->room_total++ >= first_room && census->rooms_count < ROOMS_PER_CENSUS;
    return is_wanted ? &census->rooms[census->rooms_count++] : NULL;
}

static void describe_own(const struct rooms *rooms, const struct room *room,
                         struct room_census *row)
{
    const struct match *match = room_live_match(room);
    listing_describe(rooms, room, &row->listing);
    row->is_watchable = spectators_check(room) == REFUSAL_NONE;
    row->people = lobby_count_people(&room->lobby);
    row->bots = room_count_bots(room);
    row->tick = match != NULL ? match_current_tick(match) : 0;
}

static void add_rooms(const struct rooms *rooms, bool standing, int first_room,
                      struct census *census)
{
    const struct room *room;
    TAILQ_FOREACH (room, &rooms->all, links.all) {
        bool is_listed = !room->closed && room->lobby.policy->is_standing == standing;
        struct room_census *row = is_listed ? count_room(census, first_room) : NULL;
        if (row != NULL) {
            describe_own(rooms, room, row);
        }
    }

    CLUSTER_FOREACH_OTHER (other, rooms->players->cluster) {
        for (int i = 0; i < other->rooms.count; i++) {
            const struct shared_room *shared = &other->rooms.all[i];
            struct room_census *row =
                shared->listing.is_standing == standing ? count_room(census, first_room) : NULL;
            if (row != NULL) {
                *row = (struct room_census){listing_of_shared(rooms, shared), shared->is_watchable,
                                            true, shared->listing.seats_taken};
            }
        }
    }
}

void census_take(const struct rooms *rooms, int first_room, struct census *census)
{
    const struct context *context = rooms->context;
    int connected = players_count_connected(rooms->players);
    *census = (struct census){.is_private = context->settings.access != ACCESS_OPEN,
                              .is_overloaded = load_is_overloaded(&context->load),
                              .players = connected,
                              .seats_held = rooms->players->count - connected,
                              .room_count = rooms->count,
                              .matches_running = rooms->match_count};
    TEXT_COPY(census->version, HULLDOWN_VERSION);
    TEXT_COPY(census->state, shard_stage_name(context->stage));

    add_rooms(rooms, true, first_room, census);
    add_rooms(rooms, false, first_room, census);
}
