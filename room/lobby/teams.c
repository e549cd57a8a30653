#include "room/lobby/teams.h"

#include <stdlib.h>

struct weight {
    int crews;
    int people;
    int64_t rating_hundredths;
};

struct weighed_crew {
    int point;
    struct crew crew;
    struct weight weight;
};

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
    const struct weighed_crew *a = left;
    const struct weighed_crew *b = right;
    int order = compare_weights(&b->weight, &a->weight);
    return order != 0 ? order : a->point - b->point;
}

static int weigh_crews(const struct lobby *lobby, struct weighed_crew crews[MAX_VEHICLES])
{
    int count = 0;
    for (int point = 0; point < lobby->settings.size; point++) {
        struct weight weight = {0};
        for (const struct member *member = lobby->members;
             member < lobby->members + lobby->member_count; member++) {
            if (member->point == point) {
                weight.crews = 1;
                weight.people += member->bot ? 0 : 1;
                weight.rating_hundredths += member->rating_hundredths;
            }
        }
        if (weight.crews > 0) {
            crews[count++] = (struct weighed_crew){point, lobby->crews[point], weight};
        }
    }

    qsort(crews, (size_t)count, sizeof crews[0], compare_heaviest_first);
    return count;
}

/* Bots only make up the numbers. */
static int choose_side(const struct weight sides[TEAM_SIDES], const struct weight *crew, int size)
{
    int side = crew->people > 0 ? compare_weights(&sides[0], &sides[1]) > 0
                                : sides[0].crews > sides[1].crews;
    bool has_room = sides[side].crews * TEAM_SIDES + side < size;
    return has_room ? side : 1 - side;
}

void teams_even_out(struct lobby *lobby)
{
    struct weighed_crew crews[MAX_VEHICLES];
    struct weight sides[TEAM_SIDES] = {0};
    int new_points[MAX_VEHICLES] = {0};
    int count = weigh_crews(lobby, crews);

    for (const struct weighed_crew *crew = crews; crew < crews + count; crew++) {
        int side = choose_side(sides, &crew->weight, lobby->settings.size);
        int point = sides[side].crews++ * TEAM_SIDES + side;
        sides[side].people += crew->weight.people;
        sides[side].rating_hundredths += crew->weight.rating_hundredths;
        new_points[crew->point] = point;
        lobby->crews[point] = crew->crew;
    }

    for (int i = 0; i < lobby->member_count; i++) {
        struct member *member = &lobby->members[i];
        if (member->point != NO_POINT) {
            member->point = new_points[member->point];
        }
    }
}
