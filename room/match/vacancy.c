#include "room/match/vacancy.h"

/* Everyone who has a seat, as one party sees them. */
struct headcount {
    const struct match *match;
    const struct world *world;
    struct company crews[MAX_VEHICLES];
    struct company sides[TEAM_SIDES];
};

static void count_player(struct company *company, const struct match_player *player,
                         struct party_tie party)
{
    if (player_is_bot(player)) {
        company->bots++;
        return;
    }

    company->people++;
    company->rating_hundredths += player->entrant.rating_hundredths;
    if (party_ties_match(player->entrant.party, party)) {
        company->mates++;
    }
}

static struct headcount take_headcount(const struct match *match, const struct world *world,
                                       struct party_tie party)
{
    struct headcount headcount = {.match = match, .world = world};
    for (const struct match_player *player = match->players;
         player < match->players + match->player_capacity; player++) {
        int point = player->entrant.point;
        if (player_is_present(player) && point != NO_POINT) {
            count_player(&headcount.crews[point], player, party);
            count_player(&headcount.sides[point % TEAM_SIDES], player, party);
        }
    }
    return headcount;
}

struct company vacancy_crew_at(const struct match *match, int point)
{
    return take_headcount(match, NULL, (struct party_tie){0}).crews[point];
}

static int seat_count(const struct match *match, const struct world *world, int point)
{
    return arena_preset(&match->timeline.arena, &world->vehicles[point])->seat_count;
}

bool vacancy_has_free_seat(const struct match *match, const struct world *world, int point)
{
    struct company crew = vacancy_crew_at(match, point);
    return crew.people + crew.bots < seat_count(match, world, point);
}

static int weaker_side(const struct company sides[TEAM_SIDES])
{
    if (sides[0].people != sides[1].people) {
        return sides[0].people < sides[1].people ? 0 : 1;
    }
    return sides[0].rating_hundredths <= sides[1].rating_hundredths ? 0 : 1;
}

/* One without people: on this side if need be, or else the weaker; then a bot's; then the soundest.
 * NO_POINT if there is none, or if it must be alive and none is. */
static int choose_vehicle(const struct headcount *headcount, int side, bool must_live)
{
    enum {
        APPEAL_OF_BOT = 1 << 16,
        APPEAL_OF_SIDE = 1 << 17
    };

    const struct company *crews = headcount->crews;
    side = side != NO_SIDE ? side : weaker_side(headcount->sides);

    int best = NO_POINT;
    int best_appeal = -1;
    for (int point = 0; point < headcount->world->vehicle_count; point++) {
        const struct vehicle *vehicle = &headcount->world->vehicles[point];
        bool lives = vehicle->state == VEHICLE_ALIVE && crews[point].bots > 0;
        int appeal = lives ? vehicle->hit_points : 0;
        appeal += crews[point].bots > 0 ? APPEAL_OF_BOT : 0;
        appeal +=
            headcount->match->setup.settings.teams && vehicle->side == side ? APPEAL_OF_SIDE : 0;
        if (crews[point].people == 0 && (lives || !must_live) && appeal > best_appeal) {
            best = point;
            best_appeal = appeal;
        }
    }
    return best;
}

/* The one with most mates that has a place, on this side or with NO_SIDE on any. Without teams no
 * bot gives way there, since relieving one costs the vehicle its frags. */
static int choose_crew_of_mates(const struct headcount *headcount, int side, bool must_live)
{
    const struct room_settings *settings = &headcount->match->setup.settings;
    int best = NO_POINT;
    int most_mates = 0;
    for (int point = 0; point < headcount->world->vehicle_count && room_has_crews(settings);
         point++) {
        const struct company *crew = &headcount->crews[point];
        const struct vehicle *vehicle = &headcount->world->vehicles[point];
        int taken = crew->people + (settings->teams ? 0 : crew->bots);
        if (crew->mates > most_mates &&
            taken < seat_count(headcount->match, headcount->world, point) &&
            (side == NO_SIDE || vehicle->side == side) &&
            (vehicle->state == VEHICLE_ALIVE || !must_live)) {
            best = point;
            most_mates = crew->mates;
        }
    }
    return best;
}

/* By the seats of its vehicles without people. NO_SIDE if they have as many. */
static int roomier_side(const struct headcount *headcount)
{
    int seats[TEAM_SIDES] = {0};
    for (int point = 0; point < headcount->world->vehicle_count; point++) {
        if (headcount->crews[point].people == 0) {
            seats[point % TEAM_SIDES] += seat_count(headcount->match, headcount->world, point);
        }
    }
    if (seats[0] == seats[1]) {
        return NO_SIDE;
    }
    return seats[0] > seats[1] ? 0 : 1;
}

/* NO_POINT if the side has no place. */
static int choose_on_side(const struct headcount *headcount, struct party_tie party, int side,
                          bool must_live)
{
    int shared = choose_crew_of_mates(headcount, side, must_live);
    int own = choose_vehicle(headcount, side, must_live);
    if (own == NO_POINT || own % TEAM_SIDES != side) {
        return shared;
    }
    return party.shares_vehicle && shared != NO_POINT ? shared : own;
}

static int side_for_party(const struct headcount *headcount, int side)
{
    const struct company *sides = headcount->sides;
    if (sides[0].mates + sides[1].mates > 0) {
        return sides[0].mates >= sides[1].mates ? 0 : 1;
    }
    side = side != NO_SIDE ? side : roomier_side(headcount);
    return side != NO_SIDE ? side : weaker_side(sides);
}

int vacancy_for_entrant(const struct match *match, const struct world *world,
                        const struct entrant *entrant, int side, bool must_live)
{
    struct party_tie party = entrant->party;
    struct headcount headcount = take_headcount(match, world, party);
    if (entrant->pledge.is_made) {
        return choose_on_side(&headcount, party, entrant->pledge.side, must_live);
    }

    if (party.id != 0 && match->setup.settings.teams) {
        /* They would rather wait for a place there than play against their mates. */
        side = side_for_party(&headcount, side);
        if (choose_on_side(&headcount, party, side, false) != NO_POINT) {
            return choose_on_side(&headcount, party, side, must_live);
        }
    } else if (party.shares_vehicle) {
        int shared = choose_crew_of_mates(&headcount, NO_SIDE, must_live);
        if (shared != NO_POINT) {
            return shared;
        }
    }
    return choose_vehicle(&headcount, side, must_live);
}

int vacancy_for_climber(const struct match *match, const struct world *world,
                        const struct match_player *player)
{
    struct headcount headcount = take_headcount(match, world, player->entrant.party);
    int side = world->vehicles[player->entrant.point].side;
    int point = choose_vehicle(&headcount, side, false);
    bool leaves_mates = match->setup.settings.teams && point != NO_POINT &&
                        point % TEAM_SIDES != side && headcount.sides[side].mates > 1;
    return leaves_mates || !pledge_allows(player->entrant.pledge, point) ? NO_POINT : point;
}
