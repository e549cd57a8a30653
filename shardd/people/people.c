#include "shardd/people/people.h"

#include <string.h>

#include "base/json.h"
#include "shardd/people/friends.h"
#include "shardd/people/invitation.h"
#include "shardd/people/messages.h"
#include "shardd/people/party_life.h"
#include "shardd/people/party_travel.h"
#include "shardd/people/visit.h"

void people_init(struct people_state *people, struct store *store, struct talk *talk)
{
    struct rooms *rooms = talk->rooms;
    *people = (struct people_state){rooms->context, store, rooms->players, rooms, talk, {rooms}};
    parties_init(&people->parties);
}

void people_clear(struct people_state *people)
{
    directory_destroy(&people->directory);
    parties_clear(&people->parties);
    free(people->errands.all);
    people->errands = (struct errands){0};
}

void people_abandon(struct people_state *people)
{
    struct party *party;
    TAILQ_FOREACH (party, &people->parties.all, link) {
        party->count = 0;
    }
    people_clear(people);
}

int64_t people_advance(struct people_state *people)
{
    int64_t parties_ms = party_travel_advance(people);
    int64_t directory_ms = directory_advance(&people->directory);
    return MIN(parties_ms, directory_ms);
}

void people_note_arrival(struct people_state *people, struct player *player, bool is_new)
{
    if (is_new) {
        friends_greet(people, player);
    }
    party_life_note_arrival(people, player);
    visit_note_arrival(people, player);
    people->parties.due_ms = 0;
}

void people_note_departure(struct people_state *people, struct player *player)
{
    party_travel_note_departure(people, player);
    directory_note_departure(&people->directory, player);
}

void people_note_name_gone(struct people_state *people, int64_t account, const char *folded)
{
    struct party *party = parties_find_awaiting(&people->parties, folded);
    struct party_member *member = party != NULL ? party_find(party, folded) : NULL;
    if (party == NULL) {
        party = parties_find_awaiting_account(&people->parties, account, &member);
    }
    if (party != NULL) {
        party_life_lose(people, party, member);
    }
    friends_refresh_around(people, account);
}

void people_take_letter(struct people_state *people, const char *shard_id, const json_t *letter)
{
    static const struct {
        const char *kind;
        void (*take)(struct people_state *people, const json_t *letter);
    } kinds[] = {
        {"message", messages_take_letter},   {"invitation", invitation_take_letter},
        {"arrival", friends_take_letter},    {"errand", visit_take_letter},
        {"party", party_travel_take_letter},
    };

    const char *kind = json_get_text(letter, "kind");
    if (strcmp(kind, "place") == 0) {
        directory_take_letter(&people->directory, shard_id, letter);
    }
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        if (strcmp(kind, kinds[i].kind) == 0) {
            kinds[i].take(people, letter);
        }
    }
}
