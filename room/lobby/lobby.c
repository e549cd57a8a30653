#include "room/lobby/lobby.h"

#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "room/lobby/bot_name.h"
#include "room/lobby/crew.h"
#include "room/lobby/party_room.h"
#include "room/lobby/party_seats.h"
#include "room/lobby/pledges.h"
#include "room/lobby/seating.h"
#include "room/lobby/teams.h"
#include "room/settings/offer.h"
#include "room/settings/room_settings.h"

enum refusal lobby_check_settings(const struct ruleset *rules, const struct room_settings *settings)
{
    return offer_has_settings(rules, settings) ? REFUSAL_NONE : REFUSAL_BAD_SETTINGS;
}

void lobby_init(struct lobby *lobby, const struct ruleset *rules, enum room_kind kind,
                const struct room_settings *settings, member_id owner)
{
    *lobby = (struct lobby){.rules = rules,
                            .policy = &room_policies[kind],
                            .settings = *settings,
                            .owner = room_policies[kind].has_owner ? owner : NO_OWNER,
                            .starts_ms = NEVER_MS};
}

void lobby_destroy(struct lobby *lobby)
{
    free(lobby->members);
}

static void add_member(struct lobby *lobby, const struct member *member)
{
    lobby->members =
        memory_resize(lobby->members, (size_t)(lobby->member_count + 1) * sizeof *member);
    lobby->members[lobby->member_count++] = *member;
    if (!lobby->running) {
        seating_seat_everyone(lobby);
    }
}

static int capacity_with(const struct room_settings *settings)
{
    return room_has_crews(settings) ? MIN(settings->size * MAX_SEATS, MAX_ROOM_MEMBERS)
                                    : settings->size;
}

int lobby_capacity(const struct lobby *lobby)
{
    return lobby_lets_people_choose(lobby) ? capacity_with(&lobby->settings) : lobby->settings.size;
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

enum refusal lobby_join(struct lobby *lobby, member_id id, const char *name,
                        struct preference preference)
{
    return lobby_join_with(lobby, id, name, preference, (struct party_tie){0});
}

enum refusal lobby_join_with(struct lobby *lobby, member_id id, const char *name,
                             struct preference preference, struct party_tie party)
{
    return lobby_join_pledged(lobby, id, name, preference, party, (struct pledge){0});
}

enum refusal lobby_join_pledged(struct lobby *lobby, member_id id, const char *name,
                                struct preference preference, struct party_tie party,
                                struct pledge pledge)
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
    add_member(lobby, &member);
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

static void remove_member(struct lobby *lobby, struct member *member)
{
    crew_unseat(lobby, member);
    lobby->member_count--;
    memmove(member, member + 1,
            (size_t)(lobby->members + lobby->member_count - member) * sizeof *member);
}

bool lobby_leave(struct lobby *lobby, member_id id)
{
    remove_member(lobby, lobby_find(lobby, id));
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
        remove_member(lobby, bot);
    }

    struct member *member = lobby_find(lobby, id);
    if (member != NULL) {
        crew_unseat(lobby, member);
        member->seat = MIN(crew_first_free_seat(lobby, point), MAX_SEATS - 1);
        member->point = point;
        lobby->crews[point] = (struct crew){preset, true};
    }
}

enum refusal lobby_set_ready(struct lobby *lobby, member_id id, bool ready)
{
    if (lobby->running) {
        return REFUSAL_ROOM_RUNNING;
    }

    struct member *member = lobby_find(lobby, id);
    if (ready && member->point == NO_POINT) {
        return REFUSAL_NOT_SEATED;
    }
    member->ready = ready;
    return REFUSAL_NONE;
}

static enum refusal check_owner_in_lobby(const struct lobby *lobby, member_id asker)
{
    if (asker != lobby->owner) {
        return REFUSAL_NOT_OWNER;
    }
    return lobby->running ? REFUSAL_ROOM_RUNNING : REFUSAL_NONE;
}

static void clear_ready_marks(struct lobby *lobby)
{
    for (int i = 0; i < lobby->member_count; i++) {
        lobby->members[i].ready = lobby->members[i].bot;
    }
}

/* Whether the member's vehicle and point are still on offer with these settings. */
static bool keeps_point(const struct lobby *lobby, const struct member *member,
                        const struct room_settings *settings)
{
    return settings->theatre == lobby->settings.theatre &&
           room_has_crews(settings) == room_has_crews(&lobby->settings) &&
           (!room_has_crews(settings) ||
            room_is_classic(settings) == room_is_classic(&lobby->settings)) &&
           member->point < settings->size;
}

static int count_stayers(const struct lobby *lobby, const struct room_settings *settings)
{
    int count = 0;
    for (int i = 0; i < lobby->member_count; i++) {
        const struct member *member = &lobby->members[i];
        if (!member->bot || !room_has_crews(settings) || keeps_point(lobby, member, settings)) {
            count++;
        }
    }
    return count;
}

/* A crew that loses its point breaks up, and its bots go. */
static void disband_misfits(struct lobby *lobby, const struct room_settings *settings)
{
    for (int i = lobby->member_count - 1; i >= 0; i--) {
        struct member *member = &lobby->members[i];
        if (keeps_point(lobby, member, settings)) {
            continue;
        }
        if (member->bot && room_has_crews(settings)) {
            remove_member(lobby, member);
        } else {
            crew_unseat(lobby, member);
        }
    }
}

enum refusal lobby_change_settings(struct lobby *lobby, member_id asker,
                                   const struct room_settings *settings)
{
    enum refusal refusal = check_owner_in_lobby(lobby, asker);
    if (refusal == REFUSAL_NONE) {
        refusal = lobby_check_settings(lobby->rules, settings);
    }
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }
    if (capacity_with(settings) < count_stayers(lobby, settings)) {
        return REFUSAL_ROOM_TOO_SMALL;
    }

    bool is_new_preset = settings->preset != lobby->settings.preset && !room_is_classic(settings);
    disband_misfits(lobby, settings);
    lobby->settings = *settings;
    seating_seat_everyone(lobby);
    if (is_new_preset) {
        seating_seat_the_unseated(lobby);
    }

    /* Everyone must get ready again, since the settings that they agreed to have changed. */
    lobby->starts_ms = NEVER_MS;
    clear_ready_marks(lobby);
    return REFUSAL_NONE;
}

bool lobby_change_rules(struct lobby *lobby, const struct ruleset *rules,
                        const struct room_settings *fallback)
{
    for (int i = lobby->member_count - 1; i >= 0; i--) {
        struct member *member = &lobby->members[i];
        int faction = member->preference.faction;
        member->preference = (struct preference){
            faction < rules->faction_count ? faction : rules->faction_count - 1, -1};

        if (member->bot && room_has_crews(&lobby->settings)) {
            remove_member(lobby, member);
        } else {
            crew_unseat(lobby, member);
        }
    }

    lobby->rules = rules;
    memset(lobby->crews, 0, sizeof lobby->crews);
    if (lobby_check_settings(rules, &lobby->settings) != REFUSAL_NONE) {
        lobby->settings = *fallback;
    }
    if (lobby->member_count > lobby_capacity(lobby)) {
        return false;
    }

    seating_seat_everyone(lobby);
    return true;
}

/* The factions take the points by turns, in a vehicle with as many seats as the owner's last. */
static struct preference bot_preference(const struct lobby *lobby, int point)
{
    const struct ruleset *rules = lobby->rules;
    int like = lobby_find(lobby, lobby->owner)->preference.preset;
    struct preference preference = {
        rules->faction_count > 0 ? point % rules->faction_count : NO_FACTION, -1};
    if (!room_is_classic(&lobby->settings) && like < 0 && point >= 0) {
        preference.preset = offer_standard_preset(rules, &lobby->settings, point);
    }
    for (int i = 0; i < rules->preset_count && like >= 0; i++) {
        if (offer_has_preset(rules, &lobby->settings, preference.faction, i) &&
            rules->presets[i].seat_count == rules->presets[like].seat_count) {
            preference.preset = i;
        }
    }
    return preference;
}

enum refusal lobby_add_bot(struct lobby *lobby, member_id asker, int skill, int point)
{
    enum refusal refusal = check_owner_in_lobby(lobby, asker);
    if (refusal == REFUSAL_NONE) {
        refusal = skill < BOT_SKILLS ? lobby_admits(lobby) : REFUSAL_BAD_SETTINGS;
    }
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }

    int number = 0;
    while (lobby_find(lobby, FIRST_BOT_ID + number) != NULL) {
        number++;
    }
    struct member bot = {
        .id = FIRST_BOT_ID + number, .bot = true, .skill = skill, .ready = true, .point = NO_POINT};
    bot_name(bot.name, number);

    bot.preference = bot_preference(lobby, point);
    add_member(lobby, &bot);

    refusal =
        room_has_crews(&lobby->settings) ? crew_choose_point(lobby, bot.id, point) : REFUSAL_NONE;
    if (refusal != REFUSAL_NONE) {
        lobby->member_count--;
    }
    return refusal;
}

enum refusal lobby_hand_over(struct lobby *lobby, member_id asker, member_id new_owner)
{
    const struct member *member = lobby_find(lobby, new_owner);
    if (asker != lobby->owner) {
        return REFUSAL_NOT_OWNER;
    }
    if (member == NULL || member->bot) {
        return REFUSAL_NO_SUCH_MEMBER;
    }

    lobby->owner = new_owner;
    lobby->starts_ms = NEVER_MS;
    return REFUSAL_NONE;
}

enum refusal lobby_even_teams(struct lobby *lobby, member_id asker)
{
    enum refusal refusal = check_owner_in_lobby(lobby, asker);
    if (refusal != REFUSAL_NONE || !lobby->settings.teams) {
        return refusal != REFUSAL_NONE ? refusal : REFUSAL_NO_TEAMS;
    }

    teams_even_out(lobby);
    seating_seat_everyone(lobby);
    return REFUSAL_NONE;
}

void lobby_take_settings(struct lobby *lobby, const struct room_settings *settings)
{
    lobby->settings = *settings;
    seating_seat_everyone(lobby);
    struct side_pair pledged = pledges_count(lobby);
    if (settings->teams && pledged.first + pledged.second == 0) {
        teams_even_out(lobby);
        seating_seat_everyone(lobby);
    }
    seating_replace_drivers(lobby);
}

enum refusal lobby_may_remove(const struct lobby *lobby, member_id asker, member_id target)
{
    if (asker != lobby->owner) {
        return REFUSAL_NOT_OWNER;
    }
    return target != asker && lobby_find(lobby, target) != NULL ? REFUSAL_NONE
                                                                : REFUSAL_NO_SUCH_MEMBER;
}

enum refusal lobby_request_start(struct lobby *lobby, member_id asker, bool force, int64_t now_ms)
{
    enum refusal refusal = check_owner_in_lobby(lobby, asker);
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }

    if (lobby_find(lobby, asker)->point == NO_POINT) {
        return REFUSAL_NOT_SEATED;
    }

    /* Asking to start is the owner's way of being ready. */
    bool all_ready = true;
    for (int i = 0; i < lobby->member_count; i++) {
        const struct member *member = &lobby->members[i];
        if (!member->ready && member->id != asker && member->point != NO_POINT) {
            all_ready = false;
        }
    }
    if (!all_ready && !force) {
        return REFUSAL_NOT_ALL_READY;
    }

    lobby->starts_ms = MIN(lobby->starts_ms, now_ms + (all_ready ? 0 : FORCED_START_MS));
    return REFUSAL_NONE;
}

enum refusal lobby_may_end(const struct lobby *lobby, member_id asker)
{
    if (asker != lobby->owner) {
        return REFUSAL_NOT_OWNER;
    }
    return lobby->running ? REFUSAL_NONE : REFUSAL_NOT_RUNNING;
}

void lobby_begin_match(struct lobby *lobby)
{
    for (int i = 0; i < MAX_VEHICLES; i++) {
        lobby->crews[i].confirmed = true;
    }
    lobby->running = true;
    lobby->starts_ms = NEVER_MS;
}

void lobby_end_match(struct lobby *lobby)
{
    /* A latecomer who was still waiting takes a bot's place now. */
    for (int i = lobby->member_count - 1; i >= 0 && lobby->member_count > lobby_capacity(lobby);
         i--) {
        if (lobby->members[i].bot) {
            remove_member(lobby, &lobby->members[i]);
        }
    }

    lobby->running = false;
    lobby->is_paused = false;
    party_room_shrink(lobby);
    clear_ready_marks(lobby);
    seating_seat_everyone(lobby);
}

void lobby_describe(const struct lobby *lobby, int64_t now_ms, struct room_view *view)
{
    view->owner = lobby->owner;
    view->running = lobby->running;
    view->paused = lobby->is_paused;
    view->playlist = lobby->playlist;
    view->settings = lobby->settings;
    view->starts_in_ms =
        lobby->starts_ms == NEVER_MS ? 0 : (int32_t)MAX(lobby->starts_ms - now_ms, 1);
    view->members_count = lobby->member_count;
    view->points_count = lobby->settings.size;
    for (int i = 0; i < view->points_count; i++) {
        view->points[i] = (struct point_entry){crew_point_state(lobby, i), lobby->crews[i].preset};
    }

    for (int i = 0; i < lobby->member_count; i++) {
        const struct member *member = &lobby->members[i];
        view->members[i] = (struct member_entry){.id = member->id,
                                                 .bot = member->bot,
                                                 .ready = member->ready,
                                                 .point = member->point,
                                                 .skill = member->skill,
                                                 .seat = member->seat,
                                                 .faction = member->preference.faction,
                                                 .asks = member->asks,
                                                 .program = member->program};
        TEXT_COPY(view->members[i].name, name_label(member->name, member->program).text);
    }
}
