/* Who fights where in the war, on which side, and against which bots. */
#include "client/session/war.h"
#include "room/match/match_state.h"
#include "tests/support/chat.h"
#include "tests/support/war.h"

static int side_of(const struct peer *peer)
{
    return peer_true_vehicle(peer)->side;
}

static void assert_bots(const struct peer *peer, int side, enum bot_skill skill)
{
    const struct match *match = peer_player(peer)->room->match;
    int count = 0;
    for (int i = 0; i < match->player_capacity; i++) {
        const struct match_player *player = &match->players[i];
        if (player_is_present(player) && player_is_bot(player) &&
            player->entrant.point % TEAM_SIDES == side) {
            assert_int_equal(player->bot.skill, skill);
            count++;
        }
    }
    assert_true(count > 0);
}

static void gather_party(struct rig *rig, struct peer **peers, int count)
{
    for (int i = 0; i < count; i++) {
        peers[i] = rig_player(rig, test_text("p%d", i));
    }
    peers_form_party(peers, count);
}

TEST(a_side_is_taken_for_the_whole_season)
{
    struct rig *rig = rig_new("");
    struct peer *zed = rig_player(rig, "zed");
    peer_go_to_war(zed, "millwater", ZEPHYR);
    assert_int_equal(side_of(zed), ZEPHYR);

    peer_quit(zed);
    peer_log_in(zed);
    rig_run(rig, 500);
    assert_int_equal(war_own_side(zed->client), ZEPHYR);
    peer_go_to_war(zed, "millwater", GRANITE);
    assert_int_equal(side_of(zed), ZEPHYR);
}

TEST(a_crowd_that_takes_the_suggested_side_is_shared_out_evenly_in_one_battle)
{
    struct rig *rig = rig_new("");
    struct peer *peers[8];
    for (int i = 0; i < COUNT_OF(peers); i++) {
        peers[i] = rig_player(rig, test_text("p%d", i));
    }
    for (int i = 0; i < COUNT_OF(peers); i++) {
        war_join(peers[i]->client, NO_REGION, SUGGESTED_SIDE, rig->now_ms);
        rig_run(rig, 1);
    }

    int zephyr = 0;
    for (int i = 0; i < COUNT_OF(peers); i++) {
        peer_await_battle(peers[i]);
        assert_int_equal(side_of(peers[i]), war_own_side(peers[i]->client));
        zephyr += side_of(peers[i]);
    }
    assert_int_equal(zephyr, 4);
    assert_int_equal(rig->shard->rooms.count, 1);

    struct peer *onlooker = rig_player(rig, "onlooker");
    rig_run(rig, 500);
    struct side_pair fighters =
        onlooker->client->war.view.regions[war_room_region(peers[0]->client)].fighters;
    assert_int_equal(fighters.first, 4);
    assert_int_equal(fighters.second, 4);
}

TEST(only_the_front_can_be_fought_for)
{
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    const int regions[] = {test_region("windward"), test_region("reedmarsh"), MAX_REGIONS - 1};
    for (int i = 0; i < COUNT_OF(regions); i++) {
        assert_int_equal(peer_ask(ann, MESSAGE_JOIN_WAR, &(struct join_war){regions[i] + 1}),
                         REFUSAL_NOT_ON_FRONT);
    }
    assert_int_equal(war_own_side(ann->client), NO_SIDE);
}

TEST(nobody_crosses_over_or_enters_a_side_that_is_full)
{
    struct rig *rig = rig_new("");
    struct peer *peers[5];
    for (int i = 0; i < COUNT_OF(peers); i++) {
        peers[i] = rig_player(rig, test_text("p%d", i));
        peer_go_to_war(peers[i], "long-acre", GRANITE);
        assert_int_equal(side_of(peers[i]), GRANITE);
    }
    peer_ask(peers[4], MESSAGE_LEAVE_ROOM, NULL);
    assert_int_equal(peer_join(peers[4], "Battle 1"), REFUSAL_SIDE_FULL);

    struct peer *zed = rig_player(rig, "zed");
    assert_int_equal(peer_join(zed, "Battle 1"), REFUSAL_NONE);
    peer_await_battle(zed);
    assert_int_equal(side_of(zed), ZEPHYR);
    assert_int_equal(
        peer_ask(zed, MESSAGE_CLIMB_IN, &(struct climb_in){peers[0]->client->welcome.player_id}),
        REFUSAL_WRONG_SIDE);
    assert_contains(peer_type(peers[0], "/votekick zed"), "only be about your own side");
}

TEST(a_party_takes_its_leaders_side_and_shares_tanks_if_it_is_large)
{
    struct rig *rig = rig_new("");
    struct peer *peers[8];
    gather_party(rig, peers, COUNT_OF(peers));
    peer_go_to_war(peers[0], NULL, ZEPHYR);

    for (int battle = 0; battle < 4; battle++) {
        for (int i = 0; i < COUNT_OF(peers); i++) {
            peer_await_battle(peers[i]);
            assert_ptr_equal(peer_player(peers[i])->room, peer_player(peers[0])->room);
            assert_int_equal(side_of(peers[i]), ZEPHYR);
        }
        peers_fight(peers, COUNT_OF(peers), ZEPHYR);
    }
}

TEST(mates_who_have_taken_different_sides_meet_but_are_no_opposition)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2];
    gather_party(rig, peers, 2);
    peer_go_to_war(peers[1], NULL, ZEPHYR);
    peer_ask(peers[1], MESSAGE_LEAVE_ROOM, NULL);

    peer_go_to_war(peers[0], "long-acre", GRANITE);
    peer_await_battle(peers[1]);
    assert_int_equal(side_of(peers[1]), ZEPHYR);
    assert_contains(peer_chat(peers[1]), "here you fight against p0");
    RUN_UNTIL(rig, strstr(peer_chat(peers[0]), "p1 has taken the other side") != NULL)
    assert_bots(peers[0], ZEPHYR, BOT_EASY);
    assert_true(peers_fight(peers, 2, GRANITE).against_bots);
}

TEST(a_garrison_is_harder_nearer_its_home_and_gives_way_to_people)
{
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    static const struct {
        const char *region;
        enum bot_skill skill;
    } advance[] = {{"long-acre", BOT_EASY}, {"reedmarsh", BOT_NORMAL}, {"amber-gulf", BOT_NORMAL}};

    for (int i = 0; i < COUNT_OF(advance); i++) {
        peer_go_to_war(ann, advance[i].region, GRANITE);
        assert_bots(ann, ZEPHYR, advance[i].skill);
        for (int win = 0; win < 3 && i < 2; win++) {
            peers_fight(&ann, 1, GRANITE);
        }
        if (i < 2) {
            peer_ask(ann, MESSAGE_LEAVE_ROOM, NULL);
        }
    }

    struct peer *zed = rig_player(rig, "zed");
    peer_go_to_war(zed, NULL, ZEPHYR);
    const struct match *match = peer_player(zed)->room->match;
    int total[TEAM_SIDES] = {0};
    for (int i = 0; i < match->player_capacity; i++) {
        const struct match_player *player = &match->players[i];
        if (player_is_present(player) && player_is_bot(player)) {
            total[player->entrant.point % TEAM_SIDES] += (int)player->bot.skill;
        }
    }
    assert_between(total[ZEPHYR] - total[GRANITE], -1, 1);
}
