#include "room/lobby/teams.h"

#include <stdlib.h>

#include "room/lobby/party_seats.h"

struct weight {
    int crews;
    int people;
    int64_t rating_hundredths;
};

/* Crews that go to one side, because parties tie them together. Most have only one. */
struct group {
    uint32_t points; /* a bit for each */
    struct weight weight;
};

struct groups {
    struct group items[MAX_VEHICLES];
    int count;
};

static uint32_t point_bit(int point)
{
    return point != NO_POINT ? UINT32_C(1) << point : 0;
}

static int compare_weights(const struct weight *a, const struct weight *b)
{
    if (a->people != b->people) {
        return a->people - b->people;
    }
    return (a->rating_hundredths > b->rating_hundredths) -
           (a->rating_hundredths < b->rating_hundredths);
}

static int compare_heaviest_first(const void *left, const void *right)
{
    const struct group *a = left;
    const struct group *b = right;
    int order = compare_weights(&b->weight, &a->weight);
    return order != 0 ? order : __builtin_ctz(a->points) - __builtin_ctz(b->points);
}

/* This point, and all that a chain of mates leads to. */
static uint32_t points_tied_to(const struct lobby *lobby, int point)
{
    const struct member *end = lobby->members + lobby->member_count;
    uint32_t points = point_bit(point);
    for (uint32_t known = 0; known != points;) {
        known = points;
        for (const struct member *member = lobby->members; member < end; member++) {
            for (const struct member *mate = lobby->members;
                 mate < end && (known & point_bit(member->point)) != 0; mate++) {
                points |= party_ties_match(member->party, mate->party) ? point_bit(mate->point) : 0;
            }
        }
    }
    return points;
}

static struct weight weigh(const struct lobby *lobby, uint32_t points)
{
    struct weight weight = {.crews = __builtin_popcount(points)};
    for (int i = 0; i < lobby->member_count; i++) {
        const struct member *member = &lobby->members[i];
        if ((points & point_bit(member->point)) != 0) {
            weight.people += member->bot ? 0 : 1;
            weight.rating_hundredths += member->rating_hundredths;
        }
    }
    return weight;
}

static void find_groups(const struct lobby *lobby, struct groups *groups)
{
    uint32_t grouped = 0;
    groups->count = 0;
    for (int i = 0; i < lobby->member_count; i++) {
        int point = lobby->members[i].point;
        if ((point_bit(point) & ~grouped) != 0) {
            uint32_t points = points_tied_to(lobby, point);
            groups->items[groups->count++] = (struct group){points, weigh(lobby, points)};
            grouped |= points;
        }
    }
    qsort(groups->items, (size_t)groups->count, sizeof groups->items[0], compare_heaviest_first);
}

/* Whether the groups from `first` on can be shared out whole, with so many points left a side. */
static bool groups_fit(const struct groups *groups, int first, const int left[TEAM_SIDES])
{
    uint64_t sums = 1; /* bit n is set if some of them have n crews together */
    int total = 0;
    for (int i = first; i < groups->count; i++) {
        sums |= sums << groups->items[i].weight.crews;
        total += groups->items[i].weight.crews;
    }

    for (int sum = 0; sum <= left[0] && left[1] >= 0; sum++) {
        if ((sums >> sum & 1) != 0 && total - sum <= left[1]) {
            return true;
        }
    }
    return false;
}

/* Has a party give up a vehicle: one in the heaviest group that can. */
static bool squeeze_a_party(struct lobby *lobby, const struct groups *groups)
{
    for (int g = 0; g < groups->count; g++) {
        for (int i = 0; i < lobby->member_count; i++) {
            const struct member *member = &lobby->members[i];
            if (member->party.id != 0 &&
                (groups->items[g].points & point_bit(member->point)) != 0 &&
                party_seats_spare_vehicle(lobby, member->party, false)) {
                return true;
            }
        }
    }
    return false;
}

static void gather_sharing_parties(struct lobby *lobby)
{
    for (int i = 0; i < lobby->member_count; i++) {
        bool may_spare = lobby->members[i].party.shares_vehicle;
        while (may_spare) {
            may_spare = party_seats_spare_vehicle(lobby, lobby->members[i].party, true);
        }
    }
}

/* The lighter one, unless that would split this group or a later one. Bots only make up the
 * numbers. */
static int choose_side(const struct groups *groups, int index,
                       const struct weight sides[TEAM_SIDES], const int left[TEAM_SIDES])
{
    const struct weight *weight = &groups->items[index].weight;
    int lighter = weight->people > 0 ? compare_weights(&sides[0], &sides[1]) > 0
                                     : sides[0].crews > sides[1].crews;

    for (int i = 0; i < TEAM_SIDES; i++) {
        int side = (lighter + i) % TEAM_SIDES;
        int then_left[TEAM_SIDES] = {left[0], left[1]};
        then_left[side] -= weight->crews;
        if (groups_fit(groups, index + 1, then_left)) {
            return side;
        }
    }
    return left[lighter] >= MIN(weight->crews, left[1 - lighter]) ? lighter : 1 - lighter;
}

static void move_crews(struct lobby *lobby, const int new_points[MAX_VEHICLES])
{
    struct lobby before = *lobby;
    for (int i = 0; i < lobby->member_count; i++) {
        struct member *member = &lobby->members[i];
        if (member->point != NO_POINT) {
            lobby->crews[new_points[member->point]] = before.crews[member->point];
            member->point = new_points[member->point];
        }
    }
}

void teams_even_out(struct lobby *lobby)
{
    int left[TEAM_SIDES] = {(lobby->settings.size + 1) / TEAM_SIDES,
                            lobby->settings.size / TEAM_SIDES};
    struct groups groups;
    gather_sharing_parties(lobby);
    do {
        find_groups(lobby, &groups);
    } while (!groups_fit(&groups, 0, left) && squeeze_a_party(lobby, &groups));

    struct weight sides[TEAM_SIDES] = {0};
    int new_points[MAX_VEHICLES] = {0};
    for (int i = 0; i < groups.count; i++) {
        int wanted = choose_side(&groups, i, sides, left);
        for (uint32_t points = groups.items[i].points; points != 0; points &= points - 1) {
            int point = __builtin_ctz(points);
            int side = left[wanted] > 0 ? wanted : 1 - wanted;
            struct weight weight = weigh(lobby, point_bit(point));
            new_points[point] = sides[side].crews++ * TEAM_SIDES + side;
            sides[side].people += weight.people;
            sides[side].rating_hundredths += weight.rating_hundredths;
            left[side]--;
        }
    }
    move_crews(lobby, new_points);
}
