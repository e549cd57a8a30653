#include "tests/sim/storm/company.h"

static void check_party(struct shard *shard, struct party *party)
{
    assert_in_range(party->count, 1, MAX_PARTY);
    for (int i = 0; i < party->count; i++) {
        const struct party_member *member = &party->members[i];
        const struct player *player = member->player;

        /* One who has gone to another shard lingers here for a moment, without a session. */
        const struct player *named = players_find(&shard->players, member->name.folded);
        assert_true(player == named || (player == NULL && named->session == NULL));

        struct party *other;
        TAILQ_FOREACH (other, &shard->people.parties.all, link) {
            assert_ptr_equal(party_find(other, member->name.folded),
                             other == party ? member : NULL);
            assert_true(other == party || other->id != party->id);
        }

        if (player != NULL) {
            assert_ptr_equal(player->company.party, party);
            assert_int_equal(player->company.followers, i == 0 ? party->count - 1 : 0);
        } else {
            assert_true(shard->context.now_ms < member->awaited_until_ms);
        }
    }
}

static void check_tie(struct party_tie tie, const struct party *party)
{
    assert_int_equal(tie.id, party != NULL ? party->id : 0);
    assert_int_equal(tie.shares_vehicle, party != NULL && party->shares_vehicle);
}

static void check_player(const struct shard *shard, const struct player *player)
{
    struct party *party = player->company.party;
    check_tie(player->company.tie, party);
    if (party != NULL) {
        const struct party_member *member = party_find(party, player->folded);
        assert_true(member != NULL && member->player == player);
    } else {
        assert_int_equal(player->company.followers, 0);
    }

    struct room *room = player->room;
    if (player->location == LOCATION_ROOM) {
        check_tie(lobby_find(&room->lobby, player->id)->party, party);
    }
    if (room != NULL && door_bars(&room->door, player, shard->context.now_ms)) {
        fail_msg("%s is in %s, which bars them", player->name, room->name);
    }
}

static void check_votes(const struct votes *votes, int64_t now_ms)
{
    for (int i = 0; i < votes->count; i++) {
        const struct vote *vote = &votes->all[i];
        assert_true(vote->voters.count >= LEAST_VOTERS);
        if (!vote->is_open) {
            continue;
        }

        assert_true(now_ms < vote->called_ms + VOTE_LASTS_MS);
        assert_false(company_vote_has_passed(vote));
        for (int earlier = 0; earlier < i; earlier++) {
            assert_false(votes->all[earlier].is_open &&
                         votes->all[earlier].room_id == vote->room_id);
        }
    }
}

void company_check(struct shard *shard)
{
    struct party *party;
    TAILQ_FOREACH (party, &shard->people.parties.all, link) {
        check_party(shard, party);
    }

    const struct player *player;
    TAILQ_FOREACH (player, &shard->players.all, links.all) {
        check_player(shard, player);
    }
    check_votes(&shard->order.votes, shard->context.now_ms);
}

void company_check_all_goes(struct rig *rig)
{
    struct shard *shard = rig->shard;
    RUN_UNTIL(rig, shard->players.count == 0 && shard->rooms.count == 0)
    company_check(shard);

    /* Nothing is running, so the wait needn't be played out. */
    rig->now_ms += MAX((int)PARTY_WAITS_MS, (int)VOTE_AGAIN_AFTER_MS);
    rig_run(rig, 1);
    assert_true(TAILQ_EMPTY(&shard->people.parties.all));
    assert_int_equal(shard->order.votes.count, 0);
}

bool company_vote_has_passed(const struct vote *vote)
{
    int ayes = 0;
    for (int i = 0; i < vote->voters.count; i++) {
        if (vote->voters.all[i].ballot == BALLOT_YES) {
            ayes++;
        }
    }
    return 2 * ayes > vote->voters.count;
}
