/* Parties, standing rooms and battles that draw people from one shard to another. */
#include "client/session/war.h"
#include "tests/sim/cluster/three_shards.h"
#include "tests/support/war.h"

TEST(a_party_gathers_from_other_shards_and_follows_its_leader_to_another)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 1);
    struct peer *carol = arrive("carol", 2);
    struct peer *host = arrive("host", 1);
    recruit(alice, bob, 0);
    recruit(alice, carol, 0);
    type(alice, "/crew");

    open_room(host, "harbour", "");
    await_room_known(0, "harbour");
    client_join_room(alice->client, "harbour", "");
    AWAIT(is_in(alice, 1, LOCATION_ROOM, "harbour") && is_in(bob, 1, LOCATION_ROOM, "harbour") &&
          is_in(carol, 1, LOCATION_ROOM, "harbour"))
    assert_contains(type(bob, "/party"), "alice (leader), bob, carol. It shares a vehicle");
    assert_true(TAILQ_EMPTY(&shard_at(0)->people.parties.all));
}

TEST(a_party_follows_its_leader_into_a_playlist_on_another_shard)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 0);
    struct peer *stranger = arrive("stranger", 1);
    recruit(alice, bob, 0);
    client_play(stranger->client, PLAYLIST_TANKS, community_now_ms(community));
    AWAIT(stranger->client->location == AT_MATCH)
    const char *room = player_on(stranger, 1)->room->name;
    await_room_known(0, room);

    client_play(alice->client, PLAYLIST_TANKS, community_now_ms(community));
    AWAIT(is_in(alice, 1, LOCATION_ROOM, room) && is_in(bob, 1, LOCATION_ROOM, room))
    assert_true(share_party(alice, bob, 1));
}

TEST(an_invitation_to_a_party_holds_when_the_party_moves)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 2);
    struct peer *host = arrive("host", 1);
    open_room(host, "harbour", "");
    type(alice, "/party bob");
    type(alice, "/join host");
    AWAIT(answers(bob, "/who", "Waiting in harbour: alice"))

    type(bob, "/yes");
    AWAIT(share_party(alice, bob, 1) && is_in(bob, 1, LOCATION_ROOM, "harbour"))
}

TEST(a_party_stays_together_through_a_drain)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 0);
    struct peer *carol = arrive("carol", 0);
    recruit(alice, bob, 0);
    recruit(alice, carol, 0);
    open_room(alice, "harbour", "");
    AWAIT(is_in(carol, 0, LOCATION_ROOM, "harbour"))

    command(0, "drain");
    AWAIT(player_on(alice, 1) != NULL || player_on(alice, 2) != NULL)
    int shard = player_on(alice, 1) != NULL ? 1 : 2;
    AWAIT(share_party(alice, bob, shard) && share_party(alice, carol, shard))
}

TEST(a_member_who_comes_back_to_another_shard_can_be_invited_to_their_own_party)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 0);
    recruit(alice, bob, 0);
    quit(bob);
    log_in(bob, 1);
    settle();

    recruit(alice, bob, 0);
    assert_lacks(chat_of(bob), "lapsed");
}

TEST(a_standing_room_lists_first_calls_and_follows_a_new_name_on_every_shard)
{
    open_cluster();
    struct peer *ann = arrive("ann", 1);
    open_room(arrive("bob", 1), "den", "");
    char time[CLOCK_TEXT_SIZE];
    clock_format(context_wall_s(&shard_at(0)->context) + 300, time);
    command(0, "open_room Friday Cup");
    command(0, "roster Friday Cup ann");
    command(0, test_text("schedule Friday Cup %s", time));

    const struct room_listing *first = &ann->client->shard_screen.rooms[0];
    AWAIT(first->is_standing && first->starts_in_s > 0 && has_heard(ann, "/room Friday Cup"))
    assert_in_range(first->starts_in_s, 280, 300);
    type(ann, "/room Friday Cup");
    AWAIT(is_in(ann, 0, LOCATION_ROOM, "Friday Cup"))

    command(2, "rename ann anna");
    AWAIT(charter_admits(&shard_at(0)->rooms.charters.all[0], "anna"))
    command(1, "forget anna");
    AWAIT(shard_at(0)->rooms.charters.all[0].roster.count == 0)
}

static const char *go_to_war(struct peer *peer, int shard, const char *region)
{
    war_join(peer->client, test_region(region), GRANITE, community_now_ms(community));
    AWAIT(peer->client->location == AT_MATCH)
    assert_non_null(player_on(peer, shard));
    return player_on(peer, shard)->room->name;
}

TEST(war_takes_a_party_to_the_battle_on_another_shard_and_to_one_side)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 0);
    struct peer *stranger = arrive("stranger", 1);
    recruit(alice, bob, 0);
    const char *room = go_to_war(stranger, 1, "long-acre");
    await_room_known(0, room);

    war_join(alice->client, NO_REGION, ZEPHYR, community_now_ms(community));
    AWAIT(is_in(alice, 1, LOCATION_ROOM, room) && is_in(bob, 1, LOCATION_ROOM, room))
    assert_true(share_party(alice, bob, 1));
    settle();
    assert_string_equal(query(2, "SELECT name, side FROM war_allegiances"
                                 " JOIN players ON id = player ORDER BY name"),
                        "alice|1\nbob|1\nstranger|0");
}

TEST(war_finds_its_region_among_battles_that_have_the_same_name)
{
    open_cluster();
    struct peer *seekers[] = {arrive("alice", 0), arrive("bob", 0)};
    struct peer *hosts[] = {arrive("carol", 1), arrive("dave", 2)};
    const char *regions[] = {"long-acre", "millwater"};
    cut_off_redis(1, 3000);
    cut_off_redis(2, 3000);
    const char *room = go_to_war(hosts[0], 1, regions[0]);
    assert_string_equal(go_to_war(hosts[1], 2, regions[1]), room);
    community_run(community, 3000);
    settle();

    for (int i = 0; i < COUNT_OF(seekers); i++) {
        assert_string_equal(go_to_war(seekers[i], 1 + i, regions[i]), room);
    }
}
