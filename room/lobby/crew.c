#include "room/lobby/crew.h"

#include "base/clock.h"
#include "room/settings/offer.h"
#include "room/settings/room_settings.h"

struct member *crew_holder(const struct lobby *lobby, int point, int seat)
{
    for (int i = 0; i < lobby->member_count; i++) {
        struct member *member = &lobby->members[i];
        if (member->point == point && member->seat == seat) {
            return member;
        }
    }
    return NULL;
}

int crew_first_free_seat(const struct lobby *lobby, int point)
{
    int seat = 0;
    while (crew_holder(lobby, point, seat) != NULL) {
        seat++;
    }
    return seat;
}

int crew_seat_count(const struct lobby *lobby, int point)
{
    return lobby->rules->presets[lobby->crews[point].preset].seat_count;
}

enum point_state crew_point_state(const struct lobby *lobby, int point)
{
    int taken = 0;
    for (int i = 0; i < lobby->member_count; i++) {
        if (lobby->members[i].point == point) {
            taken++;
        }
    }

    if (taken == 0) {
        return POINT_EMPTY;
    }
    if (!lobby->crews[point].confirmed) {
        return POINT_LOCKED;
    }
    return taken < crew_seat_count(lobby, point) ? POINT_UNLOCKED : POINT_FULL;
}

int crew_first_empty_point(const struct lobby *lobby, int side)
{
    for (int point = 0; point < lobby->settings.size; point++) {
        if ((side == NO_SIDE || point % TEAM_SIDES == side) &&
            crew_point_state(lobby, point) == POINT_EMPTY) {
            return point;
        }
    }
    return NO_POINT;
}

static void end_requests(struct lobby *lobby, struct member *member)
{
    member->asks = 0;
    for (int i = 0; i < lobby->member_count; i++) {
        lobby->members[i].asks = lobby->members[i].asks == member->id ? 0 : lobby->members[i].asks;
    }
}

void crew_unseat(struct lobby *lobby, struct member *member)
{
    end_requests(lobby, member);
    member->point = NO_POINT;
    member->seat = 0;
    member->ready = member->bot;
    if (member->id == lobby->owner) {
        lobby->starts_ms = NEVER_MS;
    }
}

/* The preferred preset if it is on offer, or else the next one that is; -1 if none. */
static int first_preset(const struct lobby *lobby, struct preference preference)
{
    int usual = room_is_classic(&lobby->settings) ? 0 : lobby->rules->classic.presets;
    for (int i = 0; i < lobby->rules->preset_count; i++) {
        int preset =
            ((preference.preset >= 0 ? preference.preset : usual) + i) % lobby->rules->preset_count;
        if (offer_has_preset(lobby->rules, &lobby->settings, preference.faction, preset)) {
            return preset;
        }
    }
    return -1;
}

static enum refusal check_choosing(const struct lobby *lobby)
{
    if (lobby->running) {
        return REFUSAL_ROOM_RUNNING;
    }
    return lobby_lets_people_choose(lobby) ? REFUSAL_NONE : REFUSAL_NO_SUCH_CHOICE;
}

static enum refusal sit_down(struct lobby *lobby, struct member *member, int point)
{
    enum point_state state = crew_point_state(lobby, point);
    int preset = first_preset(lobby, member->preference);
    if (!pledge_allows(member->pledge, point)) {
        return REFUSAL_WRONG_SIDE;
    }
    if (state == POINT_LOCKED || state == POINT_FULL) {
        return state == POINT_LOCKED ? REFUSAL_CREW_NOT_READY : REFUSAL_CREW_FULL;
    }
    if (state == POINT_EMPTY && preset < 0) {
        return REFUSAL_NO_SUCH_CHOICE;
    }
    if (state == POINT_EMPTY) {
        lobby->crews[point] = (struct crew){(preset_id)preset, member->bot};
    }

    member->seat = crew_first_free_seat(lobby, point);
    member->point = point;
    return REFUSAL_NONE;
}

/* Those of the host's party who share a vehicle and have no seat, while the host's has one. */
static void take_mates_aboard(struct lobby *lobby, const struct member *host)
{
    for (int i = 0; i < lobby->member_count; i++) {
        struct member *mate = &lobby->members[i];
        if (mate->point == NO_POINT && mate->party.shares_vehicle &&
            party_ties_match(mate->party, host->party)) {
            sit_down(lobby, mate, host->point);
        }
    }
}

enum refusal crew_choose_point(struct lobby *lobby, member_id id, int point)
{
    struct member *member = lobby_find(lobby, id);
    enum refusal refusal = check_choosing(lobby);
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }
    if (point == NO_POINT) {
        crew_unseat(lobby, member);
        return REFUSAL_NONE;
    }
    if (point < 0 || point >= lobby->settings.size) {
        return REFUSAL_NO_SUCH_CHOICE;
    }

    refusal =
        member->point != NO_POINT ? REFUSAL_LEAVE_POINT_FIRST : sit_down(lobby, member, point);
    if (refusal == REFUSAL_NONE) {
        take_mates_aboard(lobby, member);
    }
    return refusal;
}

enum refusal crew_choose_preset(struct lobby *lobby, member_id id, int preset)
{
    struct member *member = lobby_find(lobby, id);
    if (member->point == NO_POINT || lobby->crews[member->point].confirmed) {
        return REFUSAL_NOT_FOUNDER;
    }
    if (!offer_has_preset(lobby->rules, &lobby->settings, member->preference.faction, preset)) {
        return REFUSAL_NO_SUCH_CHOICE;
    }

    lobby->crews[member->point] = (struct crew){(preset_id)preset, true};
    member->preference.preset = preset;
    take_mates_aboard(lobby, member);
    return REFUSAL_NONE;
}

enum refusal crew_choose_faction(struct lobby *lobby, member_id id, int faction)
{
    struct member *member = lobby_find(lobby, id);
    struct preference preference = {faction, member->preference.preset};
    if (lobby->running) {
        return REFUSAL_ROOM_RUNNING;
    }
    if (faction < 0 || faction >= lobby->rules->faction_count ||
        first_preset(lobby, preference) < 0) {
        return REFUSAL_NO_SUCH_CHOICE;
    }

    member->preference = preference;
    if (member->point != NO_POINT && !lobby->crews[member->point].confirmed) {
        lobby->crews[member->point].preset = (preset_id)first_preset(lobby, preference);
    }
    return REFUSAL_NONE;
}

enum refusal crew_take_seat(struct lobby *lobby, member_id id, int seat)
{
    struct member *member = lobby_find(lobby, id);
    enum refusal refusal = check_choosing(lobby);
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }
    if (member->point == NO_POINT) {
        return REFUSAL_NOT_SEATED;
    }
    if (!lobby->crews[member->point].confirmed) {
        return REFUSAL_CREW_NOT_READY;
    }
    if (seat < 0 || seat >= crew_seat_count(lobby, member->point)) {
        return REFUSAL_NO_SUCH_CHOICE;
    }
    if (crew_holder(lobby, member->point, seat) != NULL) {
        return REFUSAL_SEAT_TAKEN;
    }

    end_requests(lobby, member);
    member->seat = seat;
    return REFUSAL_NONE;
}

static enum refusal ask(struct lobby *lobby, struct member *member, member_id holder,
                        int64_t now_ms)
{
    if (member->asks != 0) {
        return REFUSAL_SWAP_PENDING;
    }
    for (int i = 0; i < lobby->member_count; i++) {
        if (lobby->members[i].asks == holder) {
            return REFUSAL_SEAT_CONTESTED;
        }
    }

    member->asks = holder;
    member->ask_lapses_ms = now_ms + SWAP_LAPSES_MS;
    return REFUSAL_NONE;
}

enum refusal crew_ask_swap(struct lobby *lobby, member_id asker, member_id holder, int64_t now_ms)
{
    struct member *member = lobby_find(lobby, asker);
    const struct member *other = lobby_find(lobby, holder);
    if (member->point == NO_POINT) {
        return REFUSAL_NOT_SEATED;
    }
    if (other == NULL || other == member || other->point != member->point) {
        return REFUSAL_NO_SUCH_MEMBER;
    }
    return ask(lobby, member, holder, now_ms);
}

enum refusal crew_may_change(const struct lobby *lobby, member_id id)
{
    if (!room_has_crews(&lobby->settings) || !lobby_takes_latecomers(lobby) ||
        !mode_get(lobby->settings.mode)->respawns) {
        return REFUSAL_NO_SUCH_CHOICE;
    }
    return lobby_find(lobby, id)->point != NO_POINT ? REFUSAL_NONE : REFUSAL_NOT_SEATED;
}

enum refusal crew_ask_to_climb_in(struct lobby *lobby, member_id asker, member_id host,
                                  int64_t now_ms)
{
    struct member *member = lobby_find(lobby, asker);
    const struct member *other = lobby_find(lobby, host);
    enum refusal refusal = crew_may_change(lobby, asker);
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }
    if (other == NULL || other->bot || other->point == NO_POINT || other->point == member->point) {
        return REFUSAL_NO_SUCH_MEMBER;
    }
    if (!pledge_allows(member->pledge, other->point)) {
        return REFUSAL_WRONG_SIDE;
    }
    return crew_point_state(lobby, other->point) == POINT_FULL ? REFUSAL_CREW_FULL
                                                               : ask(lobby, member, host, now_ms);
}

enum refusal crew_answer_swap(struct lobby *lobby, member_id holder, member_id asker, bool accepts)
{
    struct member *member = lobby_find(lobby, asker);
    struct member *other = lobby_find(lobby, holder);
    if (member == NULL || member->asks != holder) {
        return REFUSAL_NO_SWAP;
    }

    member->asks = 0;
    if (accepts && member->point == other->point) {
        /* Any other request was for a seat that has now changed hands. */
        int seat = member->seat;
        member->seat = other->seat;
        other->seat = seat;
        end_requests(lobby, member);
        end_requests(lobby, other);
    }
    return REFUSAL_NONE;
}

member_id crew_lapse_swap(struct lobby *lobby, int64_t now_ms)
{
    for (int i = 0; i < lobby->member_count; i++) {
        struct member *member = &lobby->members[i];
        if (member->asks != 0 && now_ms >= member->ask_lapses_ms) {
            member->asks = 0;
            return member->id;
        }
    }
    return 0;
}

int64_t crew_next_lapse_ms(const struct lobby *lobby)
{
    int64_t soonest_ms = NEVER_MS;
    for (int i = 0; i < lobby->member_count; i++) {
        soonest_ms = lobby->members[i].asks != 0 ? MIN(soonest_ms, lobby->members[i].ask_lapses_ms)
                                                 : soonest_ms;
    }
    return soonest_ms;
}
