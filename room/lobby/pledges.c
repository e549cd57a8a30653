#include "room/lobby/pledges.h"

#include "base/macros.h"
#include "room/settings/offer.h"

struct side_pair pledges_count(const struct lobby *lobby)
{
    int32_t counts[TEAM_SIDES] = {0};
    for (int i = 0; i < lobby->member_count; i++) {
        if (lobby->members[i].pledge.is_made) {
            counts[lobby->members[i].pledge.side]++;
        }
    }
    return (struct side_pair){counts[0], counts[1]};
}

static int fewest_seats(const struct lobby *lobby, int side)
{
    int fewest = room_has_crews(&lobby->settings) ? MAX_SEATS : 1;
    for (int point = side; point < lobby->settings.size; point += TEAM_SIDES) {
        preset_id preset = offer_standard_preset(lobby->rules, &lobby->settings, point);
        fewest = MIN(fewest, lobby->rules->presets[preset].seat_count);
    }
    return fewest;
}

bool pledges_have_place(const struct lobby *lobby, int side, struct party_tie party)
{
    /* People who choose their own seats may crew with anyone. */
    bool may_share = lobby_lets_people_choose(lobby) && !lobby->running;
    int mates = 0;
    int strangers = 0;
    for (int i = 0; i < lobby->member_count; i++) {
        const struct member *member = &lobby->members[i];
        if (pledge_side(member->pledge) != side) {
            continue;
        }

        if (may_share || party_ties_match(member->party, party)) {
            mates++;
        } else {
            strangers++;
        }
    }

    int vehicles = (lobby->settings.size + 1 - side) / TEAM_SIDES;
    return mates < (vehicles - strangers) * fewest_seats(lobby, side);
}

bool pledges_are_opposed(const struct lobby *lobby, member_id one, member_id other)
{
    const struct member *first = lobby_find(lobby, one);
    const struct member *second = lobby_find(lobby, other);
    return first != NULL && second != NULL && first->pledge.is_made && second->pledge.is_made &&
           first->pledge.side != second->pledge.side;
}

int pledges_side_of_party(const struct lobby *lobby, struct party_tie party)
{
    for (int i = 0; i < lobby->member_count; i++) {
        if (party_ties_match(lobby->members[i].party, party)) {
            return pledge_side(lobby->members[i].pledge);
        }
    }
    return NO_SIDE;
}
