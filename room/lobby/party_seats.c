#include "room/lobby/party_seats.h"

#include "room/lobby/crew.h"
#include "room/settings/offer.h"

/* Who is at one spawn point, as a party sees it. */
struct occupants {
    int mates;
    int strangers; /* other people */
    int free_seats;
};

static bool is_mate(const struct member *member, struct party_tie party, bool only_sharers)
{
    return party_ties_match(member->party, party) &&
           (member->party.shares_vehicle || !only_sharers);
}

static struct occupants occupants_at(const struct lobby *lobby, int point, struct party_tie party,
                                     bool only_sharers)
{
    struct occupants occupants = {0};
    int taken = 0;
    for (int i = 0; i < lobby->member_count; i++) {
        const struct member *member = &lobby->members[i];
        if (member->point != point) {
            continue;
        }
        taken++;
        if (is_mate(member, party, only_sharers)) {
            occupants.mates++;
        } else if (!member->bot) {
            occupants.strangers++;
        }
    }

    if (taken > 0 && lobby->crews[point].confirmed && room_has_crews(&lobby->settings)) {
        occupants.free_seats = MAX(crew_seat_count(lobby, point) - taken, 0);
    }
    return occupants;
}

/* The side that has most of them, or NO_SIDE if none has a seat. */
static int side_of_mates(const struct lobby *lobby, struct party_tie party)
{
    int mates[TEAM_SIDES] = {0};
    for (int i = 0; i < lobby->member_count; i++) {
        const struct member *member = &lobby->members[i];
        if (member->point != NO_POINT && party_ties_match(member->party, party)) {
            mates[member->point % TEAM_SIDES]++;
        }
    }
    if (mates[0] + mates[1] == 0) {
        return NO_SIDE;
    }
    return mates[0] >= mates[1] ? 0 : 1;
}

/* Of a vehicle that a newcomer would have at an empty point. */
static int seats_on_offer(const struct lobby *lobby, int point)
{
    const struct ruleset *rules = lobby->rules;
    if (!room_has_crews(&lobby->settings)) {
        return 1;
    }
    if (lobby->running || !lobby_lets_people_choose(lobby)) {
        return rules->presets[offer_standard_preset(rules, &lobby->settings, point)].seat_count;
    }

    int most = 0;
    for (int i = 0; i < rules->preset_count; i++) {
        if (offer_has_preset(rules, &lobby->settings, rules->presets[i].faction, i)) {
            most = MAX(most, rules->presets[i].seat_count);
        }
    }
    return most;
}

/* Bots give way only in a match, and a stranger's crew is open only where people choose. */
static int seats_for_newcomers(const struct lobby *lobby, int point)
{
    if (crew_point_state(lobby, point) == POINT_EMPTY) {
        return seats_on_offer(lobby, point);
    }

    struct occupants occupants = occupants_at(lobby, point, (struct party_tie){0}, false);
    if (lobby->running) {
        int seats = room_has_crews(&lobby->settings) ? crew_seat_count(lobby, point) : 1;
        return occupants.strangers == 0 ? seats : 0;
    }
    return lobby_lets_people_choose(lobby) ? occupants.free_seats : 0;
}

static int seats_on_side(const struct lobby *lobby, int side)
{
    int seats = 0;
    for (int point = side; point < lobby->settings.size; point += TEAM_SIDES) {
        seats += seats_for_newcomers(lobby, point);
    }
    return seats;
}

int party_seats_on_one_side(const struct lobby *lobby)
{
    int seats[TEAM_SIDES] = {seats_on_side(lobby, 0), seats_on_side(lobby, 1)};

    /* Each latecomer whom the match has yet to seat may take a vehicle of the roomier side. */
    for (int i = 0; i < lobby->member_count && lobby->running; i++) {
        if (lobby->members[i].point == NO_POINT) {
            int side = seats[0] >= seats[1] ? 0 : 1;
            seats[side] -= seats_on_offer(lobby, side);
        }
    }
    return MAX(MAX(seats[0], seats[1]), 1);
}

/* The one with a free seat that has no strangers, and then the most mates. NO_POINT if none. */
static int best_crew_of_mates(const struct lobby *lobby, struct party_tie party, bool only_sharers,
                              int side, int except_point)
{
    int best = NO_POINT;
    int best_appeal = 0;
    for (int point = 0; point < lobby->settings.size; point++) {
        struct occupants occupants = occupants_at(lobby, point, party, only_sharers);
        int appeal = occupants.mates + (occupants.strangers == 0 ? MAX_SEATS : 0);
        if (occupants.mates > 0 && occupants.free_seats > 0 && point != except_point &&
            (side == NO_SIDE || point % TEAM_SIDES == side) && appeal > best_appeal) {
            best = point;
            best_appeal = appeal;
        }
    }
    return best;
}

int party_seats_choose_point(const struct lobby *lobby, const struct member *member)
{
    if (member->party.id == 0) {
        return NO_POINT;
    }

    int side = pledge_side(member->pledge);
    if (side == NO_SIDE && lobby->settings.teams) {
        side = side_of_mates(lobby, member->party);
    }

    int shared = best_crew_of_mates(lobby, member->party, false, side, NO_POINT);
    if (!lobby->settings.teams || (member->party.shares_vehicle && shared != NO_POINT)) {
        return member->party.shares_vehicle ? shared : NO_POINT;
    }

    if (side == NO_SIDE) {
        side = seats_on_side(lobby, 0) >= seats_on_side(lobby, 1) ? 0 : 1;
    }
    int empty = crew_first_empty_point(lobby, side);
    return empty != NO_POINT ? empty : shared;
}

void party_seats_follow_mates(struct lobby *lobby, struct member *member)
{
    int point = party_seats_choose_point(lobby, member);
    if (point != NO_POINT && side_of_mates(lobby, member->party) != NO_SIDE) {
        crew_choose_point(lobby, member->id, point);
    }
}

/* Of those whose mates fit in the others: one with strangers, then with the fewest mates, then with
 * the fewest seats. NO_POINT if there is none. */
static int vehicle_to_spare(const struct lobby *lobby, struct party_tie party, bool only_sharers)
{
    struct occupants all[MAX_VEHICLES] = {0};
    int free_seats = 0;
    for (int point = 0; point < lobby->settings.size; point++) {
        all[point] = occupants_at(lobby, point, party, only_sharers);
        free_seats += all[point].mates > 0 ? all[point].free_seats : 0;
    }

    int best = NO_POINT;
    int least_worth = INT32_MAX;
    for (int point = lobby->settings.size - 1; point >= 0; point--) {
        const struct occupants *here = &all[point];
        int worth = (here->mates + (here->strangers == 0 ? MAX_SEATS : 0)) * MAX_SEATS;
        worth += here->free_seats;
        if (here->mates > 0 && here->mates <= free_seats - here->free_seats &&
            worth < least_worth) {
            best = point;
            least_worth = worth;
        }
    }
    return best;
}

bool party_seats_spare_vehicle(struct lobby *lobby, struct party_tie party, bool only_sharers)
{
    int spared = vehicle_to_spare(lobby, party, only_sharers);
    for (int i = 0; i < lobby->member_count && spared != NO_POINT; i++) {
        struct member *member = &lobby->members[i];
        if (member->point == spared && is_mate(member, party, only_sharers)) {
            int point = best_crew_of_mates(lobby, party, only_sharers, NO_SIDE, spared);
            crew_unseat(lobby, member);
            member->seat = crew_first_free_seat(lobby, point);
            member->point = point;
        }
    }
    return spared != NO_POINT;
}
