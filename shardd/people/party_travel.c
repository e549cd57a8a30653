#include "shardd/people/party_travel.h"

#include <string.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/text.h"
#include "room/lobby/pledges.h"
#include "shardd/people/invitation.h"
#include "shardd/people/party_life.h"
#include "shardd/players/transfer.h"
#include "shardd/rooms/asset_reload.h"
#include "shardd/rooms/entrance.h"
#include "shardd/rooms/muster.h"

/* Nobody is taken out of a match that they chose for themselves, or from those who need them. */
static bool is_free_to_follow(const struct party_member *member)
{
    const struct room *room = player_own_room(member->player);
    if (room == NULL || room->id == member->led_to) {
        return !entrance_is_needed_there(member->player);
    }
    return !room->lobby.running && !entrance_is_needed_there(member->player);
}

static void bring(struct people_state *people, struct party_member *member,
                  const struct player *leader)
{
    struct player *player = member->player;
    struct room *room = leader->room;
    bool only_watches = leader->location == LOCATION_WATCHING;
    bool is_first_try = member->led_to != room->id;
    bool is_free = is_free_to_follow(member);
    if (is_free && asset_reload_renew_player(people->rooms, player)) {
        return;
    }

    passes_add(&room->door.passes, player->folded, people->context->now_ms);
    member->led_to = room->id;
    member->lacks_place = false;
    if (!is_free) {
        invitation_offer(people, player, leader->name, leader->is_program, room->name);
        return;
    }

    enum refusal refusal = entrance_visit(people->rooms, player, room, only_watches);
    member->lacks_place = !only_watches && player_own_room(player) != room &&
                          muster_admits(people->rooms, room, player) != REFUSAL_NONE;
    if (is_first_try && refusal != REFUSAL_NONE) {
        talk_tell(people->talk, player, "You can't follow %s into %s. %s",
                  player_label(leader).text, room->name, refusal_text(refusal));
        talk_tell(people->talk, leader, "%s can't follow you here. %s", player_label(player).text,
                  refusal_text(refusal));
    } else if (is_first_try && member->lacks_place) {
        talk_tell(people->talk, player, "You watch %s's match until it has a place for you.",
                  player_label(leader).text);
    } else if (stake_is_set(&room->stake) &&
               pledges_are_opposed(&room->lobby, player->id, leader->id)) {
        talk_tell(people->talk, player,
                  "You have taken the other side this season, so here you fight against %s.",
                  player_label(leader).text);
        talk_tell(people->talk, leader,
                  "%s has taken the other side this season, and fights against you here.",
                  player_label(player).text);
    }
}

static void follow_into_room(struct people_state *people, struct party *party)
{
    const struct player *leader = party->members[0].player;
    for (int i = 1; i < party->count && leader->room != NULL; i++) {
        struct party_member *member = &party->members[i];
        const struct room *room = leader->room;
        if (member->player == NULL || member->player->session == NULL) {
            continue;
        }

        bool is_there =
            member->player->room == room &&
            (member->player->location == LOCATION_ROOM || leader->location == LOCATION_WATCHING);
        bool has_place_now = member->lacks_place && member->player->location != LOCATION_ROOM &&
                             muster_admits(people->rooms, room, member->player) == REFUSAL_NONE;
        if (is_there) {
            member->led_to = room->id;
            member->lacks_place = false;
        } else if (member->led_to != room->id || has_place_now) {
            bring(people, member, leader);
        }
    }
}

/* The leader may next go back into the same room, as a playlist's often is. */
static void forget_rooms_left(struct party *party)
{
    for (int i = 1; i < party->count; i++) {
        struct party_member *member = &party->members[i];
        if (member->player != NULL && member->player->room == NULL) {
            member->led_to = 0;
            member->lacks_place = false;
        }
    }
}

static json_t *pack_member(const struct party_member *member)
{
    char key[KEY_TEXT_SIZE];
    key_format(member->player != NULL ? member->player->credential.key : member->key, key);
    return json_pack("{ss ss sb}", "name", member->name.shown, "key", key, "program",
                     member->is_program);
}

/* Whoever can't come at once is invited there instead. */
static void follow_to_shard(struct people_state *people, struct party *party)
{
    const struct player *leader = party->members[0].player;
    const char *shard_id = leader->company.moves_to;
    json_t *members = json_pack("[o]", pack_member(&party->members[0]));
    json_t *invited = json_array();
    for (int i = 1; i < party->count; i++) {
        const struct party_member *member = &party->members[i];
        struct player *player = member->player;
        bool comes = player == NULL || player->session == NULL ||
                     (is_free_to_follow(member) &&
                      transfer_to_shard(people->players, player, shard_id) == REFUSAL_NONE);
        if (comes) {
            json_array_append_new(members, pack_member(member));
        } else {
            json_array_append_new(invited, json_string(player->folded));
            talk_tell(people->talk, player, "Your party has gone to another shard without you.");
            invitation_offer(people, player, leader->name, leader->is_program, "");
        }
    }
    for (int i = 0; i < party->invited.count; i++) {
        if (people->context->now_ms < party->invited.all[i].until_ms) {
            json_array_append_new(invited, json_string(party->invited.all[i].folded));
        }
    }

    cluster_send_letter(people->players->cluster, shard_id,
                        json_pack("{ss so so sb}", "kind", "party", "members", members, "invited",
                                  invited, "shares_vehicle", party->shares_vehicle));
    parties_close(&people->parties, party);
}

static bool is_leaving_shard(const struct party_member *member)
{
    return member->player != NULL && member->player->company.moves_to[0] != '\0';
}

/* Returns whether it is still on this shard. */
static bool follow_transfers(struct people_state *people, struct party *party)
{
    if (is_leaving_shard(&party->members[0])) {
        follow_to_shard(people, party);
        return false;
    }

    for (int i = party->count - 1; i > 0; i--) {
        if (is_leaving_shard(&party->members[i]) &&
            !party_life_lose(people, party, &party->members[i])) {
            return false;
        }
    }
    return true;
}

static uint32_t version_of(const struct people_state *people)
{
    return people->players->version + people->rooms->version;
}

int64_t party_travel_advance(struct people_state *people)
{
    struct parties *parties = &people->parties;
    if (version_of(people) == parties->seen_version && people->context->now_ms < parties->due_ms) {
        return parties->due_ms;
    }

    int64_t soonest_ms = NEVER_MS;
    parties->seen_version = version_of(people);
    struct party *next;
    for (struct party *party = TAILQ_FIRST(&parties->all); party != NULL; party = next) {
        next = TAILQ_NEXT(party, link);
        int64_t due_ms = follow_transfers(people, party) ? party_life_advance(people, party) : 0;
        if (due_ms == 0) {
            continue;
        }

        soonest_ms = MIN(soonest_ms, due_ms);
        const struct player *leader = party->members[0].player;
        if (leader != NULL && leader->room != NULL) {
            follow_into_room(people, party);
        } else if (leader != NULL) {
            forget_rooms_left(party);
        }
    }
    parties->due_ms = soonest_ms;
    return soonest_ms;
}

void party_travel_note_departure(struct people_state *people, struct player *player)
{
    if (player->company.party != NULL) {
        follow_transfers(people, player->company.party);
    }

    struct party *party = player->company.party;
    if (party != NULL) {
        party_unseat(party_find(party, player->folded), people->context->now_ms);
        people->parties.due_ms = 0;
    }
}

static void await_member(struct people_state *people, struct party *party, const json_t *packed)
{
    struct party_member member = {.is_program = json_get_flag(packed, "program"),
                                  .awaited_until_ms = people->context->now_ms + PARTY_WAITS_MS};
    if (!name_parse(&member.name, json_get_text(packed, "name")) || party->count == MAX_PARTY ||
        parties_find_awaiting(&people->parties, member.name.folded) != NULL) {
        return;
    }

    const struct player *player = players_find(people->players, member.name.folded);
    if (player == NULL || player->company.party == NULL) {
        key_parse(member.key, json_get_text(packed, "key"));
        party->members[party->count++] = member;
    }
}

void party_travel_take_letter(struct people_state *people, const json_t *letter)
{
    struct party *party = parties_open(&people->parties, 0);
    party->shares_vehicle = json_get_flag(letter, "shares_vehicle");
    const json_t *invited = json_object_get(letter, "invited");
    for (size_t i = 0; i < json_array_size(invited); i++) {
        const char *folded = json_string_value(json_array_get(invited, i));
        passes_add(&party->invited, folded != NULL ? folded : "", people->context->now_ms);
    }

    const json_t *members = json_object_get(letter, "members");
    for (size_t i = 0; i < json_array_size(members); i++) {
        await_member(people, party, json_array_get(members, i));
    }
    if (party->count == 0) {
        parties_close(&people->parties, party);
        return;
    }

    /* They may have been quicker than the letter. */
    for (int i = 0; i < party->count; i++) {
        struct player *player = players_find(people->players, party->members[i].name.folded);
        if (player != NULL && player->session != NULL) {
            party_seat(party, &party->members[i], player);
        }
    }
    people->parties.due_ms = 0;
}
