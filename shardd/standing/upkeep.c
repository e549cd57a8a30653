#include "shardd/standing/upkeep.h"

#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "room/lobby/crew.h"
#include "room/lobby/lobby_owner.h"
#include "room/lobby/seating.h"
#include "shardd/rooms/members.h"
#include "shardd/rooms/muster.h"
#include "shardd/rooms/spectators.h"
#include "shardd/standing/house_rules.h"

static enum room_kind kind_for(const struct charter *charter)
{
    return charter->rules.has_bots ? ROOM_STANDING_WITH_BOTS : ROOM_STANDING;
}

static struct room *open_room(struct rooms *rooms, const struct charter *charter)
{
    struct room_settings settings;
    if (!house_rules_settings(&charter->rules, rooms, &settings)) {
        log_warning("the assets can't meet the rules of %s, so it has the defaults",
                    charter->name.shown);
    }

    struct room *room;
    if (rooms_open(rooms, charter->name.shown, kind_for(charter), &settings, NO_OWNER, &room) !=
        REFUSAL_NONE) {
        return NULL;
    }

    rooms_note_change(rooms, room, REFUSAL_NONE);
    return room;
}

static void send_out_misfits(struct rooms *rooms, const struct charter *charter, struct room *room,
                             const struct room_settings *settings)
{
    struct player *next;
    for (struct player *player = LIST_FIRST(&room->players); player != NULL; player = next) {
        next = LIST_NEXT(player, links.room);
        if (!charter_admits(charter, player->folded)) {
            members_send_out(rooms, player, REFUSAL_NOT_ON_ROSTER);
        } else if (player->session != NULL && !session_knows(player->session, settings)) {
            members_send_out(rooms, player, REFUSAL_NEEDS_UPDATE);
        }
    }

    for (struct player *player = LIST_FIRST(&room->spectators); player != NULL; player = next) {
        next = LIST_NEXT(player, links.room);
        if (player->session != NULL && !session_knows(player->session, settings)) {
            spectators_send_out(rooms, player, REFUSAL_NEEDS_UPDATE);
        }
    }
}

/* If it has shrunk, those who came last go. */
static void change_rules(struct rooms *rooms, const struct charter *charter, struct room *room,
                         const struct room_settings *settings)
{
    struct lobby *lobby = &room->lobby;
    lobby->policy = &room_policies[kind_for(charter)];
    while (lobby_change_settings(lobby, NO_OWNER, settings) == REFUSAL_ROOM_TOO_SMALL) {
        member_id last = lobby->members[lobby->member_count - 1].id;
        members_send_out(rooms, room_find_player(room, last), REFUSAL_ROOM_FULL);
    }
    rooms_note_change(rooms, room, REFUSAL_NONE);
}

/* Returns whether it has changed. */
static bool follow_war(struct rooms *rooms, const struct charter *charter, struct room *room,
                       bool may_count)
{
    int region = house_rules_region(&charter->rules, room->catalog);
    struct stake stake = {0};
    if (may_count && region != NO_REGION && war_is_waged(rooms->war) &&
        war_has_on_front(rooms->war, region)) {
        stake = war_stake_in(rooms->war, region);
    }

    const struct stake *old = &room->stake;
    if (stake.season == old->season && stake.region == old->region &&
        stake.defender == old->defender && strcmp(stake.campaign, old->campaign) == 0) {
        return false;
    }

    room->stake = stake;
    rooms_note_change(rooms, room, REFUSAL_NONE);
    return true;
}

static void renew_pledges(struct rooms *rooms, struct room *room)
{
    const struct player *player;
    LIST_FOREACH (player, &room->players, links.room) {
        struct member *member = lobby_find(&room->lobby, player->id);
        struct pledge pledge = muster_pledge(rooms, room, player, pledge_side(member->pledge));
        if (pledge_side(pledge) == pledge_side(member->pledge)) {
            continue;
        }

        member->pledge = pledge;
        if (member->point != NO_POINT && !pledge_allows(pledge, member->point)) {
            crew_unseat(&room->lobby, member);
        }
        rooms_note_change(rooms, room, REFUSAL_NONE);
    }
    seating_seat_everyone(&room->lobby);
}

void upkeep_brief(struct talk *talk, const struct charter *charter, const struct room *room)
{
    if (charter->rules.region[0] == '\0') {
        return;
    }

    int region = house_rules_region(&charter->rules, room->catalog);
    const char *name =
        region != NO_REGION ? room->catalog->campaign.regions[region].name : charter->rules.region;
    struct player *player;
    LIST_FOREACH (player, &room->players, links.room) {
        int side = pledge_side(lobby_find(&room->lobby, player->id)->pledge);
        int listed = charter_side_of(charter, player->folded);
        char text[CHAT_SIZE];
        if (stake_is_set(&room->stake)) {
            TEXT_FORMAT(text, "This battle is for %s. You fight for %s%s.", name,
                        war_faction(talk->rooms->war, side)->name,
                        listed == other_side(side)
                            ? " this season, though the roster has you on the other side"
                            : "");
        } else {
            TEXT_FORMAT(text, "%s is not on the front, so this match is a friendly.", name);
        }
        talk_notify(talk, player, text);
    }
}

static void tend_lobby(struct talk *talk, const struct charter *charter, struct room *room)
{
    struct rooms *rooms = talk->rooms;
    struct room_settings settings;
    bool are_met = house_rules_settings(&charter->rules, rooms, &settings);
    send_out_misfits(rooms, charter, room, &settings);
    if (house_rules_compare(&settings, &room->lobby.settings) != NULL ||
        room->lobby.policy != &room_policies[kind_for(charter)]) {
        change_rules(rooms, charter, room, &settings);
    }

    bool has_new_stake = follow_war(rooms, charter, room, are_met);
    renew_pledges(rooms, room);
    if (has_new_stake && room->lobby.starts_ms != NEVER_MS) {
        upkeep_brief(talk, charter, room);
    }
}

struct room *upkeep_tend(struct talk *talk, const struct charter *charter)
{
    struct rooms *rooms = talk->rooms;
    const char *folded = charter->name.folded;
    struct room *room = index_find(&rooms->by_name, folded, strlen(folded));
    room = room != NULL ? room : open_room(rooms, charter);
    if (room == NULL || !room->lobby.policy->is_standing) {
        return NULL;
    }

    if (room->match == NULL && room->catalog == rooms->catalogs.newest) {
        tend_lobby(talk, charter, room);
    }
    return room;
}
