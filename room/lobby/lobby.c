#include "room/lobby/lobby.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "room/lobby/crew.h"
#include "room/lobby/party_room.h"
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
                            .starts_ms = NEVER_MS,
                            .members = memory_new(1, sizeof *lobby->members)};
}

void lobby_destroy(struct lobby *lobby)
{
    free(lobby->members);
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

void lobby_clear_ready_marks(struct lobby *lobby)
{
    for (int i = 0; i < lobby->member_count; i++) {
        lobby->members[i].ready = lobby->members[i].bot;
    }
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
            lobby_remove_member(lobby, member);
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
            lobby_remove_member(lobby, &lobby->members[i]);
        }
    }

    lobby->running = false;
    lobby->is_paused = false;
    party_room_shrink(lobby);
    lobby_clear_ready_marks(lobby);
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
