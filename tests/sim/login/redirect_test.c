/* A client that is sent to another shard, and whose caller looks the address up. */
#include "client/session/messages.h"
#include "tests/support/peer.h"
#include "tests/support/test.h"

/* The other shard is the same one under another name. */
static struct peer *redirected_player(struct rig *rig)
{
    struct peer *peer = rig_player(rig, "alice");
    struct message *message = test_alloc(sizeof *message);
    message->type = MESSAGE_GOODBYE;
    message->goodbye.refusal = REFUSAL_MOVED;
    TEXT_COPY(message->goodbye.move.address, "other.invalid:1");
    memcpy(message->goodbye.move.key, peer->client->config.shard_key, KEY_SIZE);

    peer->client->config.resolve = NULL;
    client_take_message(peer->client, message, rig->now_ms);
    rig_run(rig, 1000);
    assert_string_equal(client_awaited_address(peer->client), "other.invalid:1");
    assert_int_equal(peer->client->logins, 1);
    return peer;
}

TEST(a_redirect_waits_for_its_address_and_then_logs_in)
{
    struct rig *rig = rig_new("");
    struct peer *peer = redirected_player(rig);
    client_take_addresses(peer->client, &peer->config.addresses, NULL);
    rig_run(rig, 1000);
    assert_int_equal(peer->client->logins, 2);
    assert_true(peer->client->dial.redirect.is_set);
}

TEST(a_failed_lookup_closes_the_client_with_its_reason)
{
    struct peer *peer = redirected_player(rig_new(""));
    client_take_addresses(peer->client, NULL, "no such host");
    assert_int_equal(peer->client->stage, CLIENT_CLOSED);
    assert_string_equal(peer->client->farewell_text, "no such host");
}

TEST(an_unanswered_lookup_goes_back_to_the_first_shard)
{
    struct rig *rig = rig_new("");
    struct peer *peer = redirected_player(rig);
    RUN_UNTIL(rig, peer->client->logins == 2)
    assert_false(peer->client->dial.redirect.is_set);
}
