/* What players can do about a pest or an idler without a moderator. */
#include "room/sim/vehicle.h"
#include "tests/support/admin.h"
#include "tests/support/chat.h"

static void brawl(struct rig *rig, struct peer **peers, int count)
{
    for (int i = 0; i < count; i++) {
        peers[i] = rig_player(rig, test_text("p%d", i));
        peer_play(peers[i], PLAYLIST_BRAWL);
    }
}

static bool is_seated(const struct peer *peer)
{
    return peer_player(peer)->location == LOCATION_ROOM;
}

static bool is_prompted(const struct peer *peer, enum prompt_kind kind)
{
    return peer->client->prompts.open[kind] != NULL;
}

TEST(a_vote_takes_more_than_half_and_keeps_the_key_out_for_five_minutes)
{
    struct rig *rig = rig_new("idle_seconds=0");
    struct peer *peers[4];
    brawl(rig, peers, 4);
    struct peer *pest = peers[3];
    const char *room = test_text("%s", peer_player(pest)->room->name);
    peer_type(peers[0], "/votekick p3");
    assert_true(is_prompted(peers[1], PROMPT_VOTE) && !is_prompted(pest, PROMPT_VOTE));
    peer_type(peers[1], "/yes");
    assert_contains(peer_type(peers[1], "/yes"), "only one vote");
    assert_true(is_seated(pest));

    rig_upgrade(rig, 100);
    assert_contains(peer_type(peers[2], "/yes"), "p3 is voted out");
    assert_int_equal(pest->client->notice.refusal, REFUSAL_VOTED_OUT);
    assert_int_equal(peer_join(pest, room), REFUSAL_BARRED);

    TEXT_COPY(pest->config.name, "saint");
    pest->address.ip[IP_SIZE - 1] = 200;
    peer_log_in(pest);
    rig_upgrade(rig, 100);
    assert_int_equal(peer_join(pest, room), REFUSAL_BARRED);
    assert_contains(peer_type(pest, "/watch p0"), "put out of that room");
    peer_play(pest, PLAYLIST_BRAWL);
    assert_string_not_equal(peer_player(pest)->room->name, room);

    peer_ask(pest, MESSAGE_LEAVE_ROOM, NULL);
    rig_run(rig, BAR_LASTS_MS);
    assert_int_equal(peer_join(pest, room), REFUSAL_NONE);
}

TEST(a_vote_ends_after_25_seconds_and_its_caller_waits_even_under_another_name)
{
    struct rig *rig = rig_new("idle_seconds=0");
    struct peer *peers[4];
    brawl(rig, peers, 4);
    peer_type(peers[0], "/votekick p3");
    assert_contains(peer_type(peers[1], "/votekick p0"), "still open");
    peer_type(peers[1], "/yes");
    rig_run(rig, VOTE_LASTS_MS - 3 * MS_PER_S);
    assert_true(is_prompted(peers[2], PROMPT_VOTE));
    rig_run(rig, 2 * MS_PER_S);
    assert_contains(peer_type(peers[2], "/yes"), "That vote is over");
    assert_contains(peer_chat(peers[2]), "p3 stays: 2 voted yes, and it took 3");

    peer_quit(peers[0]);
    TEXT_COPY(peers[0]->config.name, "again");
    peer_log_in(peers[0]);
    peer_play(peers[0], PLAYLIST_BRAWL);
    assert_contains(peer_type(peers[0], "/votekick p3"), "another vote in");
    rig_run(rig, VOTE_AGAIN_AFTER_MS);
    assert_contains(peer_type(peers[0], "/votekick p3"), "calls a vote");
    peer_type(peers[1], "/no");
    assert_contains(peer_type(peers[3], "/no"), "p3 stays");
}

TEST(an_address_has_one_vote_and_a_latecomer_none)
{
    struct rig *rig = rig_new("idle_seconds=0");
    struct peer *peers[2];
    brawl(rig, peers, 2);
    struct peer *puppet = rig_neighbour(peers[0], "puppet");
    peer_play(puppet, PLAYLIST_BRAWL);
    assert_contains(peer_type(peers[0], "/votekick p1"), "3 people at different addresses");

    peer_play(rig_player(rig, "third"), PLAYLIST_BRAWL);
    peer_type(peers[0], "/votekick p1");
    assert_contains(peer_type(puppet, "/yes"), "only one vote");
    struct peer *late = rig_player(rig, "late");
    peer_play(late, PLAYLIST_BRAWL);
    assert_contains(peer_type(late, "/yes"), "before you came");
    assert_true(is_seated(peers[1]));
}

TEST(to_leave_during_a_vote_is_no_escape)
{
    struct rig *rig = rig_new("");
    struct peer *peers[3];
    brawl(rig, peers, 3);
    peer_type(peers[0], "/votekick p2");
    peer_quit(peers[2]);
    peer_type(peers[1], "/yes");
    peer_log_in(peers[2]);
    assert_int_equal(peer_join(peers[2], peer_player(peers[0])->room->name), REFUSAL_BARRED);
}

TEST(a_room_with_an_owner_has_no_votes_and_whom_they_remove_stays_out_until_they_invite)
{
    struct rig *rig = rig_new("");
    struct peer *peers[4];
    rig_gather(rig, peers, 4);
    assert_contains(peer_type(peers[1], "/votekick p3"), "has an owner");
    peer_ask(peers[0], MESSAGE_REMOVE_MEMBER, &(struct remove_member){peer_player(peers[3])->id});
    peer_type(peers[1], "/invite p3");
    assert_int_equal(peer_join(peers[3], "room"), REFUSAL_BARRED);
    peer_type(peers[0], "/invite p3");
    assert_int_equal(peer_join(peers[3], "room"), REFUSAL_NONE);

    assert_done(rig, "kick p2");
    peer_log_in(peers[2]);
    assert_int_equal(peer_join(peers[2], "room"), REFUSAL_BARRED);
}

static void keep_stirring(struct peer *peer, int seconds)
{
    for (int i = 0; i < seconds; i += 5) {
        peer_ask(peer, MESSAGE_STILL_HERE, NULL);
        rig_run(peer->rig, 5 * MS_PER_S - REQUEST_SETTLES_MS);
    }
}

TEST(an_idle_players_seat_goes_to_a_bot_after_a_warning_and_they_may_come_back)
{
    struct rig *rig = rig_new("idle_seconds=15");
    struct peer *peers[2];
    brawl(rig, peers, 2);
    int bots = match_bot_count(peer_player(peers[0])->room->match);
    int64_t began_ms = rig->now_ms;
    int64_t warned_ms = 0;
    while (is_seated(peers[1])) {
        assert_true(rig->now_ms < began_ms + RIG_PATIENCE_MS);
        peer_order(peers[0], ORDER_SELECT, -1);
        rig_run(rig, MS_PER_S);
        warned_ms = warned_ms == 0 && is_prompted(peers[1], PROMPT_IDLE) ? rig->now_ms : warned_ms;
        assert_false(is_prompted(peers[0], PROMPT_IDLE));
    }
    assert_true(warned_ms >= began_ms + 10 * MS_PER_S && rig->now_ms >= warned_ms + 4 * MS_PER_S);
    assert_int_equal(peers[1]->client->notice.refusal, REFUSAL_IDLE);
    RUN_UNTIL(rig, match_bot_count(peer_player(peers[0])->room->match) == bots + 1)

    /* Someone alone is left alone. */
    rig_run(rig, 60 * MS_PER_S);
    assert_true(is_seated(peers[0]));
    assert_int_equal(peer_join(peers[1], peer_player(peers[0])->room->name), REFUSAL_NONE);
}

TEST(a_bot_takes_on_an_idle_players_vessel_where_there_is_only_one_life_too)
{
    struct rig *rig = rig_new("idle_seconds=10 quick_wait=1");
    struct peer *peers[2] = {rig_player(rig, "p0"), rig_player(rig, "p1")};
    client_play(peers[1]->client, PLAYLIST_HUNT, rig->now_ms);
    peer_play(peers[0], PLAYLIST_HUNT);
    RUN_UNTIL(rig, peers[1]->client->location == AT_MATCH)
    ptrdiff_t point = peer_true_vehicle(peers[1]) - peer_true_world(peers[1])->vehicles;

    for (int step = 0; is_seated(peers[1]); step++) {
        assert_true(step < 300);
        peer_true_world(peers[0])->shot_count = 0;
        client_request(peers[0]->client, MESSAGE_STILL_HERE, NULL);
        rig_run(rig, 100);
    }
    rig_run(rig, 200);
    const struct world *world = peer_true_world(peers[0]);
    assert_int_equal(world->round, 1);
    assert_int_equal(world->vehicles[point].state, VEHICLE_ALIVE);
    assert_true(vehicle_has_crew(&world->vehicles[point]));
}

TEST(one_who_is_sunk_or_presses_a_key_now_and_then_is_not_idle)
{
    struct rig *rig = rig_new("idle_seconds=15 quick_wait=1 time_per_round=600");
    struct peer *peers[3];
    for (int i = 0; i < COUNT_OF(peers); i++) {
        peers[i] = rig_player(rig, test_text("p%d", i));
        client_play(peers[i]->client, PLAYLIST_HUNT, rig->now_ms);
    }
    RUN_UNTIL(rig, peers[2]->client->location == AT_MATCH &&
                       prediction_has_begun(&peers[2]->client->play->prediction))
    peer_stir(peers[0]);
    rig_sink(peers[0], peers[1]);

    /* The other two sit still, out of harm's way, so that the round goes on. */
    for (int second = 0; second < 25; second++) {
        peer_true_world(peers[0])->shot_count = 0;
        if (second % 8 == 0) {
            client_request(peers[0]->client, MESSAGE_STILL_HERE, NULL);
            client_say(peers[2]->client, CHAT_ROOM, "still here");
        }
        rig_run(rig, MS_PER_S);
    }
    assert_int_equal(peer_true_world(peers[0])->round, 1);
    assert_lacks(peer_chat(peers[1]), "still there?");
    assert_true(is_seated(peers[0]) && is_seated(peers[1]) && is_seated(peers[2]));
}

TEST(an_idle_owners_lobby_passes_once_to_someone_who_waits)
{
    struct rig *rig = rig_new("idle_seconds=30");
    struct peer *owner = rig_player(rig, "owner");
    peer_create(owner, "den");
    rig_run(rig, 100 * MS_PER_S);
    struct peer *first = rig_player(rig, "first");
    struct peer *ready = rig_player(rig, "ready");
    peer_join(first, "den");
    peer_join(ready, "den");
    peer_ask(ready, MESSAGE_SET_READY, &(struct set_ready){true});

    const struct lobby *lobby = &peer_player(owner)->room->lobby;
    RUN_UNTIL(rig, is_prompted(owner, PROMPT_IDLE))
    keep_stirring(owner, 60);
    assert_false(is_prompted(owner, PROMPT_IDLE));
    assert_int_equal(lobby->owner, peer_player(owner)->id);

    RUN_UNTIL(rig, lobby->owner == peer_player(ready)->id)
    RUN_UNTIL(rig, lobby->owner == peer_player(first)->id)
    rig_run(rig, 100 * MS_PER_S);
    assert_int_equal(lobby->owner, peer_player(first)->id);
    assert_int_equal(lobby->member_count, 3);
}

TEST(with_no_idle_seconds_nobody_is_idle)
{
    struct rig *rig = rig_new("idle_seconds=0");
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    rig_run(rig, 200 * MS_PER_S);
    assert_string_equal(peer_chat(peers[0]), "");

    rig_set(rig, "idle_seconds=30");
    RUN_UNTIL(rig, peers[1]->client->room.owner == peer_player(peers[1])->id)
}
