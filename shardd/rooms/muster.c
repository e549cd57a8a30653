#include "shardd/rooms/muster.h"

#include "room/lobby/pledges.h"
#include "shardd/war/enlistment.h"

/* One who comes without choosing has followed someone, so they take that person's side.
 * A standing room is picked from the list instead, and evens its sides out. */
static int side_of_company(const struct lobby *lobby, struct party_tie party)
{
    struct side_pair people = pledges_count(lobby);
    int side = pledges_side_of_party(lobby, party);
    if (side != NO_SIDE) {
        return side;
    }

    if (lobby->policy->is_standing) {
        return people.first <= people.second ? 0 : 1;
    }

    side = people.first >= people.second ? 0 : 1;
    return pledges_have_place(lobby, side, party) ? side : other_side(side);
}

struct pledge muster_pledge(const struct rooms *rooms, const struct room *room,
                            const struct player *player, int wanted)
{
    int listed = charter_side_of(rooms_charter_of(rooms, room), player->folded);
    if (!stake_is_set(&room->stake)) {
        bool has_side = listed != NO_SIDE && room->lobby.settings.teams;
        return (struct pledge){has_side, has_side ? listed : 0};
    }

    int side = enlistment_side(rooms->war, player);
    side = side != NO_SIDE ? side : listed;
    side = side != NO_SIDE ? side : wanted;
    side = side != NO_SIDE ? side : side_of_company(&room->lobby, player->company.tie);
    return (struct pledge){true, side};
}

bool muster_confines(const struct rooms *rooms, const struct player *player)
{
    return player->is_program && !rooms->context->settings.programs_anywhere;
}

bool muster_excludes(const struct rooms *rooms, const struct room *room,
                     const struct player *player)
{
    if (!muster_confines(rooms, player)) {
        return false;
    }

    const struct charter *charter = rooms_charter_of(rooms, room);
    return room->lobby.policy->starts_by_itself || stake_is_set(&room->stake) ||
           (charter != NULL && charter->rules.region[0] != '\0');
}

enum refusal muster_check(const struct rooms *rooms, const struct room *room,
                          const struct player *player, struct pledge pledge)
{
    if (muster_excludes(rooms, room, player)) {
        return REFUSAL_NO_PROGRAMS;
    }
    if (!charter_admits(rooms_charter_of(rooms, room), player->folded)) {
        return REFUSAL_NOT_ON_ROSTER;
    }

    enum refusal refusal = lobby_admits_mate(&room->lobby, player->company.tie);
    if (refusal == REFUSAL_NONE && pledge.is_made &&
        !pledges_have_place(&room->lobby, pledge.side, player->company.tie)) {
        return REFUSAL_SIDE_FULL;
    }
    return refusal;
}

enum refusal muster_admits(const struct rooms *rooms, const struct room *room,
                           const struct player *player)
{
    return muster_check(rooms, room, player, muster_pledge(rooms, room, player, NO_SIDE));
}
