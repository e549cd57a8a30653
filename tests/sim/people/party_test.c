/* A party on one shard: how it forms, and where it follows its leader. */
#include "tests/support/admin.h"
#include "tests/support/chat.h"

static void form(struct rig *rig, struct peer **peers, int count)
{
    for (int i = 0; i < count; i++) {
        peers[i] = rig_player(rig, test_text("p%d", i));
    }
    peers_form_party(peers, count);
}

static void await_match(struct peer **peers, int count)
{
    for (int i = 0; i < count; i++) {
        const struct client *client = peers[i]->client;
        RUN_UNTIL(peers[i]->rig,
                  client->location == AT_MATCH && prediction_has_begun(&client->play->prediction))
        assert_ptr_equal(peer_player(peers[i])->room, peer_player(peers[0])->room);
    }
    rig_run(peers[0]->rig, MS_PER_S);
}

static int point_of(const struct peer *peer)
{
    const struct player *player = peer_player(peer);
    return lobby_find(&player->room->lobby, player->id)->point;
}

TEST(a_party_of_any_size_follows_its_leader_into_every_playlist_and_is_on_one_side)
{
    static const enum playlist playlists[] = {PLAYLIST_HUNT, PLAYLIST_BRAWL, PLAYLIST_TANKS};
    static const int sizes[] = {2, 5, MAX_PARTY};
    for (int i = 0; i < COUNT_OF(playlists) * COUNT_OF(sizes); i++) {
        struct rig *rig = rig_open("", 1, test_path(test_text("%d.db", i)));
        struct peer *peers[MAX_PARTY];
        int count = sizes[i % COUNT_OF(sizes)];
        form(rig, peers, count);
        peer_play(peers[0], playlists[i / COUNT_OF(sizes)]);
        await_match(peers, count);

        for (int j = 1; j < count && peer_player(peers[0])->room->lobby.settings.teams; j++) {
            assert_int_equal(point_of(peers[j]) % 2, point_of(peers[0]) % 2);
        }
        rig_close(rig);
    }
}

TEST(a_party_that_wants_one_vehicle_gets_it_in_a_running_match_too)
{
    for (int shares = 0; shares <= 1; shares++) {
        struct rig *rig = rig_open("", 1, test_path(test_text("%d.db", shares)));
        struct peer *stranger = rig_player(rig, "stranger");
        peer_play(stranger, PLAYLIST_TANKS);
        struct peer *peers[2];
        form(rig, peers, 2);
        if (shares) {
            peer_type(peers[1], "/crew");
        }

        peer_play(peers[0], PLAYLIST_TANKS);
        await_match(peers, 2);
        assert_ptr_equal(peer_player(peers[0])->room, peer_player(stranger)->room);
        assert_int_equal(peer_true_vehicle(peers[0]) == peer_true_vehicle(peers[1]), shares);
        assert_int_equal(point_of(peers[0]) % 2, point_of(peers[1]) % 2);
        rig_close(rig);
    }
}

TEST(a_ninth_is_refused_and_nobody_joins_unasked)
{
    struct rig *rig = rig_new("");
    struct peer *peers[MAX_PARTY];
    form(rig, peers, MAX_PARTY);
    struct peer *ninth = rig_player(rig, "ninth");
    assert_contains(peer_type(peers[3], "/party ninth"), "is full");
    assert_contains(peer_type(ninth, "/party p0"), "You have invited p0");
    assert_int_equal(peer_player(peers[0])->company.party->count, MAX_PARTY);
}

TEST(a_party_follows_through_a_password_and_from_one_room_to_the_next)
{
    struct rig *rig = rig_new("");
    struct peer *peers[3];
    form(rig, peers, 3);
    struct create_room locked = {.name = "den", .password = "sesame"};
    locked.settings = peers[0]->client->welcome.shard.room_defaults;
    assert_int_equal(peer_ask(peers[0], MESSAGE_CREATE_ROOM, &locked), REFUSAL_NONE);
    assert_int_equal(peers[2]->client->room.members_count, 3);

    /* One who leaves a room isn't dragged back into it. */
    peer_ask(peers[2], MESSAGE_LEAVE_ROOM, NULL);
    rig_run(rig, MS_PER_S);
    assert_int_equal(peers[2]->client->location, AT_SHARD_SCREEN);

    peer_ask(peers[0], MESSAGE_LEAVE_ROOM, NULL);
    peer_play(peers[0], PLAYLIST_BRAWL);
    await_match(peers, 3);
}

TEST(nobody_is_pulled_out_of_a_match_of_their_own_choice)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2];
    form(rig, peers, 2);
    peer_play(peers[1], PLAYLIST_TANKS);
    peer_play(peers[0], PLAYLIST_BRAWL);
    assert_int_equal(peer_player(peers[1])->room->lobby.playlist, PLAYLIST_TANKS);
    assert_contains(peer_chat(peers[1]), "p0 invites you to");
    peer_type(peers[1], "/yes");
    await_match(peers, 2);
}

TEST(party_chat_reaches_the_party_alone)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2];
    form(rig, peers, 2);
    struct peer *stranger = rig_player(rig, "stranger");
    peer_type(peers[0], "/p by command");
    client_say(peers[1]->client, CHAT_PARTY, "by channel");
    rig_run(rig, MS_PER_S);
    assert_contains(peer_chat(peers[1]), "p0: by command");
    assert_contains(peer_chat(peers[0]), "p1: by channel");
    assert_string_equal(peer_chat(stranger), "");
}

TEST(a_place_is_kept_through_an_upgrade_and_a_short_absence_but_not_a_long_one)
{
    struct rig *rig = rig_new("");
    struct peer *peers[3];
    form(rig, peers, 3);
    peer_type(peers[0], "/crew");
    peer_quit(peers[1]);
    rig_upgrade(rig, 100);
    peer_create(peers[0], "den");
    peer_log_in(peers[1]);
    RUN_UNTIL(rig, peers[1]->client->location == AT_LOBBY)
    assert_contains(peer_type(peers[1], "/party"), "p0 (leader), p1, p2. It shares a vehicle.");

    peer_quit(peers[0]);
    rig_run(rig, PARTY_WAITS_MS);
    assert_contains(peer_type(peers[2], "/party"), "p1 (leader), p2.");
    peer_type(peers[2], "/party leave");
    assert_true(TAILQ_EMPTY(&rig->shard->people.parties.all));
}

TEST(a_party_follows_its_leader_back_into_a_room_that_they_had_all_left)
{
    struct rig *rig = rig_new("");
    peer_play(rig_player(rig, "stranger"), PLAYLIST_BRAWL);
    struct peer *peers[2];
    form(rig, peers, 2);

    for (int visit = 0; visit < 2; visit++) {
        peer_play(peers[0], PLAYLIST_BRAWL);
        await_match(peers, 2);
        peer_ask(peers[0], MESSAGE_LEAVE_ROOM, NULL);
        peer_ask(peers[1], MESSAGE_LEAVE_ROOM, NULL);
    }
}

TEST(no_place_is_kept_for_one_who_is_erased_or_renamed_while_away)
{
    static const char *const commands[] = {"forget p1", "rename p2 other"};
    struct rig *rig = rig_new("");
    struct peer *peers[4];
    form(rig, peers, COUNT_OF(peers));

    for (int i = 0; i < COUNT_OF(commands); i++) {
        const char *name = test_text("p%d", i + 1);
        peer_quit(peers[i + 1]);
        RUN_UNTIL(rig, players_find(&rig->shard->players, name) == NULL)
        assert_contains(peer_type(peers[0], "/party"), test_text("%s (away)", name));
        assert_done(rig, commands[i]);
        assert_lacks(peer_type(peers[0], "/party"), test_text("%s (away)", name));
    }
}
