#include "shardd/people/party_life.h"

#include <string.h>

#include "base/clock.h"
#include "base/text.h"

PRINTF_LIKE(3, 4)
static void tell_all(struct people_state *people, const struct party *party, const char *format,
                     ...)
{
    char text[CHAT_SIZE];
    va_list values;
    va_start(values, format);
    text_vformat(text, sizeof text, format, values);
    va_end(values);

    for (int i = 0; i < party->count; i++) {
        if (party->members[i].player != NULL) {
            talk_whisper(people->talk, party->members[i].player->session, text);
        }
    }
    people->parties.due_ms = 0;
}

struct party *party_life_open_to(struct people_state *people, struct player *player,
                                 const char *folded)
{
    struct party *party = player->company.party;
    if (party == NULL) {
        party = parties_open(&people->parties, 0);
        party_add(party, player);
    }
    if (party->count == MAX_PARTY && party_find(party, folded) == NULL) {
        talk_tell(people->talk, player, "Your party is full: it can have %d.", MAX_PARTY);
        return NULL;
    }

    passes_add(&party->invited, folded, people->context->now_ms);
    people->parties.due_ms = 0;
    return party;
}

static struct party *party_of(const struct people_state *people, const char *name)
{
    char folded[NAME_KEY_SIZE] = "";
    name_fold(folded, name);
    const struct player *player = players_find(people->players, folded);
    return player != NULL ? player->company.party : parties_find_awaiting(&people->parties, folded);
}

static void take_out(struct people_state *people, struct player *player)
{
    struct party *party = player->company.party;
    if (party != NULL) {
        party_life_lose(people, party, party_find(party, player->folded));
    }
}

void party_life_join(struct people_state *people, struct player *player, const char *host)
{
    struct party *party = party_of(people, host);
    if (party != NULL && party == player->company.party) {
        passes_remove(&party->invited, player->folded);
        party_life_show(people, player);
        return;
    }
    if (party == NULL || !passes_admit(&party->invited, player->folded, people->context->now_ms)) {
        talk_tell(people->talk, player, "The invitation to %s's party has lapsed.",
                  directory_label(&people->directory, host).text);
        return;
    }
    if (party->count == MAX_PARTY) {
        talk_tell(people->talk, player, "%s's party is full.",
                  directory_label(&people->directory, host).text);
        return;
    }

    take_out(people, player);
    passes_remove(&party->invited, player->folded);
    tell_all(people, party, "%s has joined your party.", player_label(player).text);
    party_add(party, player);
    talk_tell(people->talk, player,
              "You are in %s's party, and follow them into rooms. /p talks to it.",
              party_member_label(&party->members[0]).text);
}

static bool close_if_pointless(struct people_state *people, struct party *party)
{
    bool awaits_guests = people->context->now_ms < passes_end_ms(&party->invited);
    if (party->count > 1 || (party->count == 1 && awaits_guests)) {
        return false;
    }
    parties_close(&people->parties, party);
    return true;
}

bool party_life_lose(struct people_state *people, struct party *party, struct party_member *member)
{
    struct name_label gone = party_member_label(member);
    bool was_leader = member == party->members;
    party_remove(party, member);

    if (party->count == 1) {
        tell_all(people, party, "%s has left, so you are on your own again.", gone.text);
    } else if (was_leader) {
        tell_all(people, party, "%s has left the party, and %s leads it.", gone.text,
                 party_member_label(&party->members[0]).text);
    } else {
        tell_all(people, party, "%s has left the party.", gone.text);
    }
    return !close_if_pointless(people, party);
}

/* Tells one who has none how to start one. */
static struct party *own_party(struct people_state *people, const struct player *player)
{
    if (player->company.party == NULL) {
        talk_tell(people->talk, player, "You are in no party. /party NAME invites someone to one.");
    }
    return player->company.party;
}

void party_life_leave(struct people_state *people, struct player *player)
{
    if (own_party(people, player) != NULL) {
        take_out(people, player);
        talk_tell(people->talk, player, "You have left the party.");
    }
}

void party_life_show(struct people_state *people, const struct player *player)
{
    const struct party *party = own_party(people, player);
    if (party == NULL) {
        return;
    }

    char names[CHAT_SIZE] = "";
    for (int i = 0; i < party->count; i++) {
        const struct party_member *member = &party->members[i];
        TEXT_APPEND(names, "%s%s%s%s", i > 0 ? ", " : "", party_member_label(member).text,
                    i == 0 ? " (leader)" : "", member->player == NULL ? " (away)" : "");
    }
    talk_tell(people->talk, player, "Your party: %s. %s", names,
              party->shares_vehicle ? "It shares a vehicle." : "Each has their own vehicle.");
}

void party_life_toggle_crew(struct people_state *people, struct player *player)
{
    struct party *party = own_party(people, player);
    if (party == NULL) {
        return;
    }

    party->shares_vehicle = !party->shares_vehicle;
    party_tie_members(party);
    tell_all(people, party,
             party->shares_vehicle
                 ? "%s has set the party to share a vehicle, from its next room or match on."
                 : "%s has set the party to take a vehicle each, from its next room or match on.",
             player_label(player).text);
}

void party_life_note_arrival(struct people_state *people, struct player *player)
{
    struct party *party = parties_find_awaiting(&people->parties, player->folded);
    if (party == NULL || player->company.party != NULL) {
        return;
    }

    struct party_member *member = party_find(party, player->folded);
    if (player->rights.holds_key || memcmp(member->key, player->credential.key, KEY_SIZE) == 0) {
        party_seat(party, member, player);
        people->parties.due_ms = 0;
    } else {
        party_life_lose(people, party, member); /* it is someone else, under a name that is free */
    }
}

int64_t party_life_advance(struct people_state *people, struct party *party)
{
    int64_t now_ms = people->context->now_ms;
    int64_t due_ms = NEVER_MS;
    for (int i = party->count - 1; i >= 0; i--) {
        struct party_member *member = &party->members[i];
        if (member->player != NULL) {
            continue;
        }
        if (now_ms < member->awaited_until_ms) {
            due_ms = MIN(due_ms, member->awaited_until_ms);
        } else if (!party_life_lose(people, party, member)) {
            return 0;
        }
    }

    if (close_if_pointless(people, party)) {
        return 0;
    }
    return party->count == 1 ? MIN(due_ms, passes_end_ms(&party->invited)) : due_ms;
}
