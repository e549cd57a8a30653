/* People, and programs, who find each other across shards. */
#include "tests/sim/cluster/three_shards.h"

TEST(who_shows_people_on_other_shards_and_where_they_are_until_they_leave)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 1);
    assert_contains(type(alice, "/who"), "On the shard screen: bob");

    open_room(bob, "harbour", "");
    AWAIT(answers(alice, "/who", "Waiting in harbour: bob"))
    quit(bob);
    assert_contains(type(alice, "/who"), "Nobody else is online");
}

TEST(a_hidden_place_is_shown_only_to_friends_on_other_shards)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 1);
    struct peer *carol = arrive("carol", 2);
    befriend(alice, bob);
    type(bob, "/hide");
    open_room(bob, "harbour", "");

    AWAIT(answers(alice, "/who", "Waiting in harbour: bob"))
    assert_contains(type(carol, "/who"), "Somewhere: bob");
    assert_contains(type(carol, "/join bob"), "only their friends");
}

TEST(a_private_line_reaches_another_shard_sealed_and_is_answered)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 1);
    struct peer *carol = arrive("carol", 1);

    client_say(alice->client, CHAT_ROOM, "/msg bob meet at the reef");
    AWAIT(strstr(fake_redis_contents(&community->redis), "the reef") != NULL ||
          has_heard(bob, "alice: meet at the reef"))
    assert_true(has_heard(bob, "the reef"));
    type(bob, "/r on my way");
    AWAIT(has_heard(alice, "bob: on my way"))
    assert_false(has_heard(carol, "reef"));
}

TEST(ignoring_stops_lines_and_invitations_from_another_shard_and_holds_on_a_third)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *pest = arrive("pest", 1);
    type(alice, "/ignore pest");
    quit(alice);
    log_in(alice, 2);
    settle();

    assert_contains(type(pest, "/msg alice boo"), "pest: boo");
    type(pest, "/party alice");
    type(pest, "/friend alice");
    settle();
    assert_lacks(chat_of(alice), "pest");

    type(alice, "/unignore pest");
    type(pest, "/msg alice sorry");
    AWAIT(has_heard(alice, "pest: sorry"))
}

TEST(a_friend_on_another_shard_is_told_of_an_arrival_but_not_of_a_move)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 1);
    struct peer *carol = arrive("carol", 1);
    befriend(alice, bob);
    quit(bob);
    log_in(bob, 2);
    AWAIT(has_heard(alice, "Your friend bob has arrived") && has_heard(bob, "online: alice"))

    open_room(carol, "harbour", "");
    AWAIT(answers(bob, "/who", "harbour"))
    chat_clear(&alice->client->chat);
    type(bob, "/join carol");
    AWAIT(is_in(bob, 1, LOCATION_ROOM, "harbour"))
    settle();
    assert_lacks(chat_of(alice), "arrived");

    type(bob, "/unfriend alice");
    AWAIT(answers(alice, "/friends", "is empty"))
}

TEST(join_and_watch_lead_to_a_match_on_another_shard)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 1);
    struct peer *carol = arrive("carol", 2);
    client_play(alice->client, PLAYLIST_BRAWL, community_now_ms(community));
    AWAIT(answers(bob, "/who", "Playing in"))
    const char *room = player_on(alice, 0)->room->name;

    type(bob, "/join alice");
    type(carol, "/watch alice");
    AWAIT(is_in(bob, 0, LOCATION_ROOM, room) && is_in(carol, 0, LOCATION_WATCHING, room))
    AWAIT(bob->client->location == AT_MATCH && carol->client->location == AT_WATCHING)
}

TEST(an_invitation_opens_a_room_with_a_password_on_another_shard)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 1);
    open_room(alice, "harbour", "sesame");
    AWAIT(answers(bob, "/join alice", "password"))
    assert_non_null(player_on(bob, 1));

    type(alice, "/invite bob");
    AWAIT(has_heard(bob, "alice invites you to harbour"))
    type(bob, "/yes");
    AWAIT(is_in(bob, 0, LOCATION_ROOM, "harbour"))
}

TEST(people_find_each_other_again_after_redis_comes_back_empty)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 1);
    for (int shard = 0; shard < SHARDS; shard++) {
        cut_off_redis(shard, 5000);
    }
    fake_redis_flush(&community->redis);
    AWAIT(answers(alice, "/msg bob hello", "bob is not online"))
    type(alice, "/friend bob");
    open_room(bob, "harbour", "");

    AWAIT(has_heard(bob, "alice asks to be your friend"))
    AWAIT(answers(alice, "/who", "Waiting in harbour: bob"))
    type(alice, "/msg bob at last");
    AWAIT(has_heard(bob, "alice: at last"))
}

TEST(a_shard_that_missed_letters_is_told_afresh_who_is_where)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 1);
    struct peer *carol = arrive("carol", 1);
    cut_off_redis(0, 2000);
    open_room(bob, "harbour", "");
    quit(carol);

    assert_contains(type(alice, "/who"), "Waiting in harbour: bob");
    assert_contains(type(bob, "/who"), "On the shard screen: alice");
}

TEST(letters_and_parties_go_on_after_one_shard_upgrades)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 1);
    struct peer *carol = arrive("carol", 2);
    type(alice, "/party bob");
    type(carol, "/msg alice before");
    AWAIT(has_heard(alice, "carol: before"))

    node_upgrade(&community->nodes[0], 100);
    client_say(carol->client, CHAT_ROOM, "/msg alice during");
    AWAIT(has_heard(alice, "carol: during"))
    settle();
    type(alice, "/r after");
    AWAIT(has_heard(carol, "alice: after"))
    type(bob, "/yes");
    AWAIT(share_party(alice, bob, 0))
}

TEST(a_program_is_one_on_every_shard)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *hal = new_person("hal");
    hal->config.kind = CLIENT_KIND_PROGRAM;
    assert_int_equal(log_in(hal, 1), REFUSAL_NONE);
    settle();
    assert_contains(type(alice, "/who"), "prog:hal");
    assert_contains(type(alice, "/stats hal"), "prog:hal");

    quit(hal);
    hal->config.kind = CLIENT_KIND_TERMINAL;
    assert_int_equal(log_in(hal, 2), REFUSAL_NONE);
    assert_true(hal->client->welcome.record.program);
    settle();
    for (int i = 0; i < SHARDS; i++) {
        assert_int_equal(rig_sql(community->nodes[i].rig,
                                 "SELECT sum(newcomers) FROM activity WHERE length = 3600"),
                         1);
    }
}

TEST(a_round_of_people_and_programs_rates_each_kind_alike_on_every_shard)
{
    open_cluster();
    struct peer *peers[4];
    for (int i = 0; i < COUNT_OF(peers); i++) {
        peers[i] = new_person(test_text("p%d", i));
        peers[i]->config.kind = i < 2 ? CLIENT_KIND_PROGRAM : CLIENT_KIND_TERMINAL;
        assert_int_equal(log_in(peers[i], 0), REFUSAL_NONE);
    }
    open_room(peers[0], "room", "");
    for (int i = 1; i < COUNT_OF(peers); i++) {
        assert_int_equal(peer_join(peers[i], "room"), REFUSAL_NONE);
    }
    rig_start(community->nodes[0].rig, peers, COUNT_OF(peers));
    AWAIT(peers[0]->client->progress.rounds_saved > 0)
    settle();

    static const char ratings[] =
        "SELECT group_concat(name || mu || sigma) FROM (SELECT * FROM players ORDER BY name)";
    for (int i = 0; i < SHARDS; i++) {
        assert_string_equal(query(i, "SELECT count(DISTINCT name) FROM rating_history"), "4");
        assert_string_equal(
            query(
                i,
                "SELECT count(DISTINCT player) FROM player_periods WHERE period LIKE 'programs:%'"),
            "2");
        assert_string_equal(query(i, ratings), query(0, ratings));
    }
}
