#include "shardd/people/party_handover.h"

#include <string.h>

static void visit_member(struct codec *codec, void *record)
{
    struct party_member *member = record;
    CODEC_TEXT(codec, member->name.shown);
    CODEC_TEXT(codec, member->name.folded);
    CODEC_BYTES(codec, member->key);
    CODEC_ANY(codec, member->awaited_until_ms);
    CODEC_ANY(codec, member->led_to);
    CODEC_ANY(codec, member->lacks_place);
    CODEC_ANY(codec, member->is_program);
    CODEC_ANY(codec, member->account);
}

static void visit_party(struct codec *codec, void *record)
{
    struct party *party = record;
    CODEC_RANGE(codec, party->id, 1, INT32_MAX);
    codec_list(codec, party->members, sizeof party->members[0], &party->count, MAX_PARTY,
               visit_member);
    CODEC_ANY(codec, party->shares_vehicle);
    codec_record(codec, &party->invited, passes_visit);
}

bool party_handover_save(struct parties *parties, struct buffer *state)
{
    struct party *party;
    TAILQ_FOREACH (party, &parties->all, link) {
        if (!record_append_fields(state, HANDOVER_PARTY, party, visit_party)) {
            return false;
        }
    }
    return true;
}

bool party_handover_load(struct parties *parties, const struct players *players,
                         const struct record *record)
{
    struct party handed = {0};
    if (!record_read_fields(record, &handed, visit_party) || handed.count == 0) {
        free(handed.invited.all);
        return false;
    }

    struct party *party = parties_open(parties, handed.id);
    handed.link = party->link;
    *party = handed;
    for (int i = 0; i < party->count; i++) {
        struct player *player = players_find(players, party->members[i].name.folded);
        if (player != NULL && player->company.party == NULL) {
            party_seat(party, &party->members[i], player);
        }
    }
    return true;
}
