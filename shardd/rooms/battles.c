#include "shardd/rooms/battles.h"

#include "room/lobby/pledges.h"
#include "room/war/battlefield.h"
#include "shardd/players/transfer.h"
#include "shardd/rooms/listing.h"
#include "shardd/rooms/members.h"
#include "shardd/rooms/muster.h"
#include "shardd/war/enlistment.h"
#include "shardd/war/targets.h"

enum {
    VEHICLES_A_SIDE = USUAL_SPAWN_POINTS / TEAM_SIDES,

    /* Opponents count for more, since they are what makes a battle worth most. */
    APPEAL_PER_ALLY = 2,
    APPEAL_PER_OPPONENT = 3,
};

struct search {
    const struct war *war;
    const struct player *player;
    int region; /* or NO_REGION */
    int side;

    int best_appeal;
    struct room *best;
    const struct remote_shard *best_elsewhere; /* if one has a better */
};

/* 0 if it doesn't suit. */
static int appeal_of(const struct search *search, const struct room_listing *listing)
{
    int region = listing->region - 1;
    int allies = side_pair_at(listing->fighters, search->side);
    int opponents = side_pair_at(listing->fighters, other_side(search->side));
    bool suits = region != NO_REGION && !listing->is_standing && listing->admits &&
                 (search->region == NO_REGION || region == search->region) &&
                 allies + search->player->company.followers < VEHICLES_A_SIDE &&
                 listing->seats_taken + search->player->company.followers < listing->seats &&
                 war_has_on_front(search->war, region);
    return suits ? APPEAL_PER_ALLY * allies + APPEAL_PER_OPPONENT * opponents : 0;
}

static void search_here(const struct rooms *rooms, struct search *search)
{
    struct room *room;
    TAILQ_FOREACH (room, &rooms->all, links.all) {
        if (room->closed || room->catalog != rooms->catalogs.newest ||
            !war_goes_on_for(rooms->war, &room->stake) ||
            door_bars(&room->door, search->player, rooms->context->now_ms)) {
            continue;
        }

        struct room_listing listing;
        listing_describe(rooms, room, &listing);
        int appeal = appeal_of(search, &listing);
        if (appeal > search->best_appeal) {
            search->best_appeal = appeal;
            search->best = room;
        }
    }
}

static void search_elsewhere(const struct cluster *cluster, struct search *search)
{
    CLUSTER_FOREACH_OTHER (other, cluster) {
        for (int i = 0; i < other->rooms.count; i++) {
            int appeal = appeal_of(search, &other->rooms.all[i].listing);
            if (appeal > search->best_appeal && !other->summary.is_overloaded &&
                cluster_check_destination(cluster, other) == REFUSAL_NONE) {
                search->best_appeal = appeal;
                search->best_elsewhere = other;
            }
        }
    }
}

static struct room_settings settings_for(const struct rooms *rooms, int region)
{
    const struct catalog *catalog = rooms->catalogs.newest;
    struct room_settings defaults = rooms_default_settings(rooms);
    return battlefield_settings(&catalog->campaign, region, &catalog->rules, &defaults);
}

static bool is_worth_opening(const struct war *war, int region, int side)
{
    struct stake stake = war_stake_in(war, region);
    return targets_is_open(war, &stake, side != stake.defender);
}

static enum refusal open_battle(struct rooms *rooms, struct player *player, int region, int side)
{
    if (region != NO_REGION && !is_worth_opening(rooms->war, region, side)) {
        return REFUSAL_FULLY_HELD;
    }
    if (region == NO_REGION) {
        region = targets_choose(rooms->war, side, NO_REGION,
                                player->company.followers >= VEHICLES_A_SIDE);
    }
    if (region == NO_REGION) {
        return REFUSAL_NO_WAR;
    }

    struct room_settings settings = settings_for(rooms, region);
    if (!load_has_place(&rooms->context->load)) {
        return transfer_to_open_room(rooms->players, player, &settings) ? REFUSAL_NONE
                                                                        : REFUSAL_BUSY_FOR_MATCHES;
    }

    char name[NAME_SIZE];
    struct room *room;
    rooms_make_name(rooms, "Battle", name);
    enum refusal refusal = rooms_open(rooms, name, ROOM_BATTLE, &settings, NO_OWNER, &room);
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }

    load_promise_place(&rooms->context->load);
    room->stake = war_stake_in(rooms->war, region);
    room->lobby.starts_ms = rooms->context->now_ms;
    return members_join_side(rooms, room, player, side);
}

enum refusal battles_enter(struct rooms *rooms, struct player *player, int region, int side)
{
    const struct war *war = rooms->war;
    if (!war_is_waged(war)) {
        return REFUSAL_NO_WAR;
    }
    if (muster_confines(rooms, player)) {
        return REFUSAL_NO_PROGRAMS;
    }
    if (!session_knows_expansion(player->session)) {
        return REFUSAL_NEEDS_UPDATE;
    }
    if (region != NO_REGION && !war_has_on_front(war, region)) {
        return REFUSAL_NOT_ON_FRONT;
    }

    if (enlistment_side(war, player) != NO_SIDE) {
        side = enlistment_side(war, player);
    }
    struct search search = {war, player, region, side != NO_SIDE ? side : enlistment_suggest(war)};
    search_here(rooms, &search);
    if (!player->has_just_moved) {
        search_elsewhere(rooms->players->cluster, &search);
    }

    if (search.best_elsewhere != NULL) {
        transfer_to_ask_again(rooms->players, player, search.best_elsewhere);
        return REFUSAL_NONE;
    }
    return search.best != NULL ? members_join_side(rooms, search.best, player, search.side)
                               : open_battle(rooms, player, region, search.side);
}

/* Once a region is settled, the side with more people attacks the next. */
static int next_region(const struct war *war, const struct room *room)
{
    const struct stake *stake = &room->stake;
    struct side_pair people = pledges_count(&room->lobby);
    int attacker = other_side(stake->defender);
    if (targets_is_open(war, stake, side_pair_at(people, attacker) > 0)) {
        return stake->region;
    }

    int side = side_pair_at(people, attacker) >= side_pair_at(people, stake->defender)
                   ? attacker
                   : stake->defender;
    return targets_choose(war, side, stake->region, side_pair_at(people, side) > VEHICLES_A_SIDE);
}

void battles_follow_front(struct rooms *rooms, struct room *room)
{
    if (!room->lobby.policy->follows_front || room->closed || room->lobby.running) {
        return;
    }

    bool goes_on = war_goes_on_for(rooms->war, &room->stake);
    int region = goes_on ? next_region(rooms->war, room) : NO_REGION;
    if (region == NO_REGION) {
        /* Not before its people have seen how their last battle went. */
        if (room_is_idle(room, rooms->context->now_ms)) {
            members_close_room(rooms, room,
                               war_is_waged(rooms->war) ? REFUSAL_SEASON_OVER : REFUSAL_NO_WAR);
        }
        return;
    }

    if (room->catalog == rooms->catalogs.newest) {
        struct room_settings settings = settings_for(rooms, region);
        room->stake = war_stake_in(rooms->war, region);
        lobby_take_settings(&room->lobby, &settings);
        rooms_note_change(rooms, room, REFUSAL_NONE);
    }
}

void battles_advance(struct rooms *rooms)
{
    if (rooms->followed_version == rooms->war->version) {
        return;
    }

    rooms->followed_version = rooms->war->version;
    struct room *room;
    TAILQ_FOREACH (room, &rooms->all, links.all) {
        battles_follow_front(rooms, room);
    }
}
