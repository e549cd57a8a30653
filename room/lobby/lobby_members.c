#include "room/lobby/lobby_members.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "room/lobby/crew.h"
#include "room/lobby/party_room.h"
#include "room/lobby/party_seats.h"
#include "room/lobby/seating.h"
#include "room/settings/room_settings.h"

int lobby_capacity_with(const struct room_settings *settings)
{
    return room_has_crews(settings) ? MIN(settings->size * MAX_SEATS, MAX_ROOM_MEMBERS)
                                    : settings->size;
}

int lobby_capacity(const struct lobby *lobby)
{
    return lobby_lets_people_choose(lobby) ? lobby_capacity_with(&lobby->settings)
                                           : lobby->settings.size;
}

enum refusal lobby_admits(const struct lobby *lobby)
{
    if (!lobby->running) {
        return lobby->member_count < lobby_capacity(lobby) ? REFUSAL_NONE : REFUSAL_ROOM_FULL;
    }
    if (!lobby_takes_latecomers(lobby)) {
        return REFUSAL_ROOM_RUNNING;
    }

    /* So there is always a vehicle that has nobody in it but bots. */
    return lobby_count_people(lobby) < lobby->settings.size &&
                   lobby->member_count < MAX_ROOM_MEMBERS
               ? REFUSAL_NONE
               : REFUSAL_ROOM_FULL;
}

enum refusal lobby_admits_mate(const struct lobby *lobby, struct party_tie party)
{
    return party_room_would_grow(lobby, party) ? REFUSAL_NONE : lobby_admits(lobby);
}

int lobby_space_for_party(const struct lobby *lobby)
{
    if (lobby_admits(lobby) != REFUSAL_NONE) {
        return 0;
    }

    int places = lobby_capacity(lobby) - lobby->member_count;
    if (lobby->running) {
        places = MIN(lobby->settings.size - lobby_count_people(lobby),
                     MAX_ROOM_MEMBERS - lobby->member_count);
    } else if (lobby->member_count == 0 && party_room_can_grow(lobby)) {
        places = MAX(places, LARGEST_PARTY);
    }
    return lobby->settings.teams ? MIN(places, party_seats_on_one_side(lobby)) : places;
}

void lobby_add_member(struct lobby *lobby, const struct member *member)
{
    lobby->members =
        memory_resize(lobby->members, (size_t)(lobby->member_count + 1) * sizeof *member);
    lobby->members[lobby->member_count++] = *member;
    if (!lobby->running) {
        seating_seat_everyone(lobby);
    }
}

void lobby_remove_member(struct lobby *lobby, struct member *member)
{
    crew_unseat(lobby, member);
    lobby->member_count--;
    memmove(member, member + 1,
            (size_t)(lobby->members + lobby->member_count - member) * sizeof *member);
}

enum refusal lobby_join(struct lobby *lobby, member_id id, const char *name,
                        struct preference preference, struct party_tie party, struct pledge pledge)
{
    enum refusal refusal = lobby_admits(lobby);
    if (refusal != REFUSAL_NONE && !party_room_grow(lobby, party)) {
        return refusal;
    }

    struct member member = {
        .id = id, .point = NO_POINT, .preference = preference, .party = party, .pledge = pledge};
    if (preference.faction == NO_FACTION && lobby->rules->faction_count > 0) {
        member.preference.faction = id % lobby->rules->faction_count;
    }
    TEXT_COPY(member.name, name);
    lobby_add_member(lobby, &member);
    if (!lobby->running && lobby_lets_people_choose(lobby)) {
        party_seats_follow_mates(lobby, lobby_find(lobby, id));
    }
    return REFUSAL_NONE;
}

void lobby_set_party(struct lobby *lobby, member_id id, struct party_tie party)
{
    struct member *member = lobby_find(lobby, id);
    if (member != NULL) {
        member->party = party;
    }
}

static member_id longest_present_person(const struct lobby *lobby)
{
    for (int i = 0; i < lobby->member_count; i++) {
        if (!lobby->members[i].bot) {
            return lobby->members[i].id;
        }
    }
    return NO_OWNER;
}

bool lobby_leave(struct lobby *lobby, member_id id)
{
    lobby_remove_member(lobby, lobby_find(lobby, id));
    if (!lobby->running && party_room_shrink(lobby)) {
        seating_seat_everyone(lobby);
    }

    if (id == lobby->owner) {
        if (!lobby->settings.pass_on) {
            return false;
        }
        lobby->owner = longest_present_person(lobby);
    }
    return lobby_count_people(lobby) > 0;
}

void lobby_note_seat(struct lobby *lobby, member_id id, int point, preset_id preset,
                     member_id relieved)
{
    struct member *bot = lobby_find(lobby, relieved);
    if (bot != NULL) {
        lobby_remove_member(lobby, bot);
    }

    struct member *member = lobby_find(lobby, id);
    if (member != NULL) {
        crew_unseat(lobby, member);
        member->seat = MIN(crew_first_free_seat(lobby, point), MAX_SEATS - 1);
        member->point = point;
        lobby->crews[point] = (struct crew){preset, true};
    }
}
