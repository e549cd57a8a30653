#include "shardd/people/parties.h"

#include "base/array.h"
#include "base/text.h"
#include "shardd/rooms/room.h"

void parties_init(struct parties *parties)
{
    *parties = (struct parties){0};
    TAILQ_INIT(&parties->all);
}

void parties_clear(struct parties *parties)
{
    struct party *next;
    for (struct party *party = TAILQ_FIRST(&parties->all); party != NULL; party = next) {
        next = TAILQ_NEXT(party, link);
        parties_close(parties, party);
    }
}

static void tie(struct player *player, struct party *party)
{
    struct company *company = &player->company;
    bool leads = party != NULL && party->members[0].player == player;
    struct party_tie before = company->tie;
    company->party = party;
    company->tie = party != NULL ? (struct party_tie){party->id, party->shares_vehicle}
                                 : (struct party_tie){0};
    company->followers = leads ? party->count - 1 : 0;
    bool has_changed =
        before.id != company->tie.id || before.shares_vehicle != company->tie.shares_vehicle;
    if (player->location == LOCATION_ROOM && has_changed) {
        lobby_set_party(&player->room->lobby, player->id, company->tie);
        room_post(player->room,
                  (struct mail){.kind = MAIL_PARTY, .member = player->id, .party = company->tie});
    }
}

void party_tie_members(struct party *party)
{
    for (int i = 0; i < party->count; i++) {
        if (party->members[i].player != NULL) {
            tie(party->members[i].player, party);
        }
    }
}

struct party *parties_open(struct parties *parties, int32_t id)
{
    struct party *party = memory_new(1, sizeof *party);
    party->id = id != 0 ? id : parties->last_id % INT32_MAX + 1;
    parties->last_id = id != 0 ? MAX(parties->last_id, id) : party->id;
    TAILQ_INSERT_TAIL(&parties->all, party, link);
    return party;
}

void parties_close(struct parties *parties, struct party *party)
{
    while (party->count > 0) {
        party_remove(party, &party->members[party->count - 1]);
    }
    TAILQ_REMOVE(&parties->all, party, link);
    free(party->invited.all);
    free(party);
}

struct party_member *party_find(struct party *party, const char *folded)
{
    for (int i = 0; i < party->count; i++) {
        if (strcmp(party->members[i].name.folded, folded) == 0) {
            return &party->members[i];
        }
    }
    return NULL;
}

struct party *parties_find_awaiting(const struct parties *parties, const char *folded)
{
    struct party *party;
    TAILQ_FOREACH (party, &parties->all, link) {
        const struct party_member *member = party_find(party, folded);
        if (member != NULL && member->player == NULL) {
            return party;
        }
    }
    return NULL;
}

struct party *parties_find_awaiting_account(const struct parties *parties, int64_t account,
                                            struct party_member **member)
{
    struct party *party;
    TAILQ_FOREACH (party, &parties->all, link) {
        for (int i = 0; i < party->count && account != 0; i++) {
            if (party->members[i].account == account && party->members[i].player == NULL) {
                *member = &party->members[i];
                return party;
            }
        }
    }
    return NULL;
}

void party_seat(struct party *party, struct party_member *member, struct player *player)
{
    member->player = player;
    member->account = player->account;
    memcpy(member->key, player->credential.key, KEY_SIZE);
    party_tie_members(party);
}

void party_add(struct party *party, struct player *player)
{
    struct party_member *member = &party->members[party->count++];
    *member = (struct party_member){.is_program = player->is_program};
    TEXT_COPY(member->name.shown, player->name);
    TEXT_COPY(member->name.folded, player->folded);
    party_seat(party, member, player);
}

void party_unseat(struct party_member *member, int64_t now_ms)
{
    memcpy(member->key, member->player->credential.key, KEY_SIZE);
    tie(member->player, NULL);
    member->player = NULL;
    member->awaited_until_ms = now_ms + PARTY_WAITS_MS;
    member->led_to = 0;
    member->lacks_place = false;
}

void party_remove(struct party *party, struct party_member *member)
{
    if (member->player != NULL) {
        tie(member->player, NULL);
    }
    array_close_gap(party->members, sizeof *member, (int)(member - party->members), --party->count);
    party_tie_members(party);
}
