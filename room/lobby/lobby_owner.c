#include "room/lobby/lobby_owner.h"

#include "base/clock.h"
#include "room/lobby/bot_name.h"
#include "room/lobby/crew.h"
#include "room/lobby/seating.h"
#include "room/lobby/teams.h"
#include "room/settings/offer.h"
#include "room/settings/room_settings.h"

static enum refusal check_owner_in_lobby(const struct lobby *lobby, member_id asker)
{
    if (asker != lobby->owner) {
        return REFUSAL_NOT_OWNER;
    }
    return lobby->running ? REFUSAL_ROOM_RUNNING : REFUSAL_NONE;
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
            lobby_remove_member(lobby, member);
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
    if (lobby_capacity_with(settings) < count_stayers(lobby, settings)) {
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
    lobby_clear_ready_marks(lobby);
    return REFUSAL_NONE;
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
    lobby_add_member(lobby, &bot);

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
