#include "room/lobby/seating.h"

#include "room/lobby/crew.h"
#include "room/lobby/party_seats.h"
#include "room/settings/offer.h"

static void give_standard_vehicle(struct lobby *lobby, int point)
{
    lobby->crews[point] =
        (struct crew){offer_standard_preset(lobby->rules, &lobby->settings, point), true};
}

/* They stay without a seat if there is none. */
static void seat(struct lobby *lobby, struct member *member)
{
    int point = party_seats_choose_point(lobby, member);
    if (point == NO_POINT) {
        point = crew_first_empty_point(lobby, pledge_side(member->pledge));
    }
    if (point == NO_POINT) {
        return;
    }

    if (crew_point_state(lobby, point) == POINT_EMPTY) {
        give_standard_vehicle(lobby, point);
    }
    member->seat = crew_first_free_seat(lobby, point);
    member->point = point;
}

void seating_seat_the_unseated(struct lobby *lobby)
{
    for (int i = 0; i < lobby->member_count; i++) {
        if (lobby->members[i].point == NO_POINT) {
            seat(lobby, &lobby->members[i]);
        }
    }
}

void seating_fill_crews(struct lobby *lobby)
{
    seating_seat_the_unseated(lobby);
    for (int i = 0; i < lobby->member_count; i++) {
        struct member *member = &lobby->members[i];
        for (int point = 0; point < lobby->settings.size && member->point == NO_POINT; point++) {
            int free_seat = crew_first_free_seat(lobby, point);
            if (pledge_allows(member->pledge, point) && free_seat < crew_seat_count(lobby, point)) {
                member->point = point;
                member->seat = free_seat;
            }
        }
    }
}

void seating_seat_everyone(struct lobby *lobby)
{
    if (lobby_lets_people_choose(lobby)) {
        return;
    }

    for (int i = 0; i < lobby->member_count; i++) {
        struct member *member = &lobby->members[i];
        if (member->point == NO_POINT) {
            continue;
        }

        /* A crew that was moved may have come to a smaller vehicle. */
        give_standard_vehicle(lobby, member->point);
        if (member->point >= lobby->settings.size ||
            member->seat >= crew_seat_count(lobby, member->point)) {
            member->point = NO_POINT;
            member->seat = 0;
        }
    }
    seating_seat_the_unseated(lobby);
}

void seating_replace_drivers(struct lobby *lobby)
{
    for (int i = 0; i < lobby->member_count; i++) {
        if (crew_holder(lobby, lobby->members[i].point, 0) == NULL) {
            lobby->members[i].seat = 0;
        }
    }
}

void seating_mend_crews(struct lobby *lobby)
{
    for (int i = lobby->member_count - 1; i >= 0; i--) {
        struct member *member = &lobby->members[i];
        int point = member->point;
        if (point == NO_POINT || (member->seat < crew_seat_count(lobby, point) &&
                                  crew_holder(lobby, point, member->seat) == member)) {
            continue;
        }

        member->point = NO_POINT;
        member->seat = crew_first_free_seat(lobby, point);
        if (member->seat < crew_seat_count(lobby, point)) {
            member->point = point;
        } else {
            member->seat = 0;
        }
    }
    seating_replace_drivers(lobby);
}
