/* What a client tells its player about things that were nobody's fault. */
#include "shardd/upgrade/freeze.h"
#include "tests/support/peer.h"

TEST(a_request_that_came_in_the_wrong_state_is_not_shown)
{
    struct peer *peer;
    rig_gather(rig_new(""), &peer, 1);
    assert_int_equal(peer_ask(peer, MESSAGE_BROWSE, &(struct browse){0}), REFUSAL_NONE);
    assert_int_equal(peer_ask(peer, MESSAGE_QUICK_PLAY, NULL), REFUSAL_ALREADY_IN_ROOM);
}

TEST(a_refusal_on_the_shard_screen_does_not_follow_a_player_into_a_room)
{
    struct peer *peer = rig_player(rig_new(""), "alice");
    assert_int_equal(peer_join(peer, "nowhere"), REFUSAL_NO_SUCH_ROOM);
    assert_string_not_equal(peer->client->notice.text, "");
    peer_create(peer, "somewhere");
    assert_string_equal(peer->client->notice.text, "");
}

TEST(after_a_crash_of_the_shard_the_players_link_is_not_blamed)
{
    struct rig *rig = rig_new("");
    struct peer *peer;
    rig_gather(rig, &peer, 1);

    struct shard *restarted = rig_new_shard(rig);
    freeze_abandon(rig->shard);
    runtime_free_shard(rig->shard);
    rig->shard = restarted;

    RUN_UNTIL(rig, peer->client->location == AT_SHARD_SCREEN)
    assert_contains(peer->client->notice.text, "the shard restarted");
    assert_lacks(peer->client->notice.text, "link");
}

TEST(a_shard_that_stays_away_is_not_taken_for_a_wrong_address)
{
    struct rig *rig = rig_new("");
    struct peer *peer = rig_player(rig, "alice");
    peer->cut_off = true;
    rig_run(rig, 240000);
    RUN_UNTIL(rig, peer->client->stage == CLIENT_CLOSED)
    assert_contains(peer->client->farewell_text, "has stopped answering");
}
