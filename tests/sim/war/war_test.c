/* What battles do to the map of a lone shard, and what lasts of it. */
#include "client/session/war.h"
#include "tests/support/admin.h"
#include "tests/support/chat.h"
#include "tests/support/war.h"

static struct peer *soldier(struct rig *rig, const char *name, const char *region, int side)
{
    struct peer *peer = rig_player(rig, name);
    peer_go_to_war(peer, region, side);
    return peer;
}

static struct battle_result fight_alone(struct peer *peer, int winner)
{
    return peers_fight(&peer, 1, winner);
}

static void leave(struct peer *peer)
{
    assert_int_equal(peer_ask(peer, MESSAGE_LEAVE_ROOM, NULL), REFUSAL_NONE);
    rig_run(peer->rig, 1000);
}

static void pass_days(struct rig *rig, int days)
{
    rig->wall_offset_s += (int64_t)days * S_PER_DAY;
    rig_run(rig, 1000);
}

static void assert_region(const struct peer *peer, const char *id, int owner, int hold)
{
    assert_int_equal(peer_sees_region(peer, id)->owner, owner);
    assert_int_equal(peer_sees_region(peer, id)->hold, hold);
}

TEST(an_empty_shard_has_a_fresh_map_and_stores_nothing)
{
    struct rig *rig = rig_new("");
    pass_days(rig, 100);

    json_t *war = json_object_get(rig_request(rig, "[\"war\"]"), "value");
    assert_int_equal(json_int_at(war, "season"), 1);
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM war_moves"), 0);

    size_t index;
    json_t *region;
    int granite = 0;
    int front = 0;
    json_array_foreach (json_object_get(war, "regions"), index, region) {
        assert_int_equal(json_int_at(region, "hold"), 50);
        assert_true(json_array_size(json_object_get(region, "neighbours")) > 0);
        granite += strcmp(json_text_at(region, "owner"), "granite") == 0 ? 1 : 0;
        front += json_is_true(json_object_get(region, "front")) ? 1 : 0;
    }
    assert_int_equal(granite, 8);
    assert_int_equal(front, 6);
}

TEST(three_wins_over_bots_take_a_region_and_the_room_attacks_the_next)
{
    struct rig *rig = rig_new("");
    struct peer *onlooker = rig_player(rig, "onlooker");
    struct peer *ann = soldier(rig, "ann", "long-acre", GRANITE);

    struct battle_result first = fight_alone(ann, GRANITE);
    assert_int_equal(first.effect, WAR_WEAKENED);
    assert_true(first.against_bots);
    assert_int_equal(first.hold_before, 50);
    assert_int_equal(first.hold_after, 30);

    fight_alone(ann, GRANITE);
    assert_int_equal(fight_alone(ann, GRANITE).effect, WAR_TAKEN);
    assert_region(onlooker, "long-acre", GRANITE, 25);
    assert_true(peer_sees_region(onlooker, "reedmarsh")->is_front);
    assert_contains(peer_chat(onlooker), "Granite Union took Long Acre.");
    assert_string_equal(onlooker->client->war.view.leaders[0].name, "ann");
    assert_int_equal(onlooker->client->war.view.leaders[0].merit, 63);

    peer_await_battle(ann);
    const struct region_listing *next =
        &ann->client->war.view.regions[war_room_region(ann->client)];
    assert_int_equal(next->owner, ZEPHYR);
    assert_int_equal(next->theatre, ann->client->room.settings.theatre);
}

TEST(a_faction_gains_only_so_much_a_day_against_bots)
{
    struct rig *rig = rig_new("");
    struct peer *ann = soldier(rig, "ann", NULL, GRANITE);
    for (int i = 0; i < 6; i++) {
        assert_int_not_equal(fight_alone(ann, GRANITE).effect, WAR_SPENT);
    }
    assert_int_equal(ann->client->war.view.sides[GRANITE].worth_against_bots, 0);
    assert_int_equal(fight_alone(ann, GRANITE).effect, WAR_SPENT);

    pass_days(rig, 1);
    assert_int_equal(fight_alone(ann, GRANITE).effect, WAR_WEAKENED);
}

TEST(a_win_over_people_is_worth_more_to_either_side)
{
    struct rig *rig = rig_new("");
    struct peer *peers[] = {soldier(rig, "ann", "long-acre", GRANITE),
                            soldier(rig, "zed", NULL, SUGGESTED_SIDE)};
    assert_int_equal(rig->shard->rooms.count, 1);

    struct battle_result attack = peers_fight(peers, 2, GRANITE);
    assert_false(attack.against_bots);
    assert_int_equal(attack.hold_after, 15);
    assert_int_equal(peers_fight(peers, 2, ZEPHYR).effect, WAR_STRENGTHENED);
    assert_region(peers[1], "long-acre", ZEPHYR, 50);
}

TEST(someone_who_gives_no_order_moves_nothing)
{
    for (int winner = GRANITE; winner <= ZEPHYR; winner++) {
        struct rig *rig = rig_open("", 1, test_path(test_text("%d.db", winner)));
        struct peer *ann = soldier(rig, "ann", "long-acre", GRANITE);
        rig_run(rig, 2000);
        peer_true_world(ann)->side_points[winner] = 1000;
        RUN_UNTIL(rig, war_last_result(ann->client) != NULL)
        assert_int_equal(war_last_result(ann->client)->effect, WAR_UNDECIDED);
        assert_int_equal(rig_sql(rig, "SELECT count(*) FROM war_moves"), 0);
        rig_close(rig);
    }
}

TEST(leaving_a_lost_battle_loses_it_and_leaving_a_won_one_gains_nothing)
{
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    for (int leader = GRANITE; leader <= ZEPHYR; leader++) {
        peer_go_to_war(ann, "long-acre", GRANITE);
        peer_stir(ann);
        peer_true_world(ann)->side_points[leader] = 100;
        rig_run(rig, 1000);
        leave(ann);
        assert_region(ann, "long-acre", ZEPHYR, leader == GRANITE ? 50 : 70);
    }
}

TEST(an_opponent_who_walks_out_still_makes_it_a_win_over_people)
{
    struct rig *rig = rig_new("");
    struct peer *ann = soldier(rig, "ann", "long-acre", GRANITE);
    struct peer *zed = soldier(rig, "zed", "long-acre", ZEPHYR);
    peer_stir(ann);
    peer_stir(zed);
    rig_run(rig, 3000);
    leave(zed);
    assert_int_equal(fight_alone(ann, GRANITE).hold_after, 15);
}

TEST(a_battle_that_an_admin_ends_decides_nothing)
{
    struct rig *rig = rig_new("");
    struct peer *ann = soldier(rig, "ann", "long-acre", GRANITE);
    peer_stir(ann);
    peer_true_world(ann)->side_points[ZEPHYR] = 100;
    rig_run(rig, 1000);
    assert_done(rig, "close_room Battle 1");
    rig_run(rig, 1000);
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM rounds"), 1);
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM war_moves"), 0);
}

TEST(a_second_battle_for_a_region_counts_for_whoever_owns_it_by_then)
{
    struct rig *rig = rig_new("idle_seconds=0");
    struct peer *first[4];
    for (int i = 0; i < COUNT_OF(first); i++) {
        first[i] = soldier(rig, test_text("p%d", i), "long-acre", GRANITE);
    }
    fight_alone(first[0], GRANITE);
    fight_alone(first[0], GRANITE);

    peer_await_battle(first[0]);
    struct peer *fifth = soldier(rig, "fifth", "long-acre", GRANITE);
    assert_int_equal(rig->shard->rooms.count, 2);
    peer_stir(fifth);
    assert_int_equal(fight_alone(first[0], GRANITE).effect, WAR_TAKEN);

    assert_int_equal(fight_alone(fifth, GRANITE).effect, WAR_STRENGTHENED);
    assert_region(fifth, "long-acre", GRANITE, 45);
}

TEST(a_season_ends_on_time_and_a_battle_that_outlasts_it_moves_nothing)
{
    struct rig *rig = rig_new("season_days=3");
    struct peer *ann = soldier(rig, "ann", "long-acre", GRANITE);
    fight_alone(ann, GRANITE);
    peer_await_battle(ann);

    pass_days(rig, 3);
    assert_contains(peer_chat(ann), "Granite Union won season 1 of the war. ann did most.");
    assert_int_equal(fight_alone(ann, GRANITE).effect, WAR_TOO_LATE);
    assert_int_equal(rig_sql(rig, "SELECT wins FROM players"), 2);

    RUN_UNTIL(rig, ann->client->location == AT_SHARD_SCREEN)
    assert_int_equal(ann->client->notice.refusal, REFUSAL_SEASON_OVER);
    assert_int_equal(ann->client->war.view.season, 2);
    assert_int_equal(war_own_side(ann->client), NO_SIDE);
    assert_region(ann, "long-acre", ZEPHYR, 50);

    json_t *past = json_array_get(rig_read(rig, "seasons"), 0);
    assert_string_equal(json_text_at(past, "winner"), "granite");
    assert_string_equal(json_string_value(json_array_get(json_object_get(past, "honours"), 0)),
                        "ann");

    peer_go_to_war(ann, NULL, ZEPHYR);
    assert_int_equal(fight_alone(ann, ZEPHYR).effect, WAR_WEAKENED);
}

TEST(a_season_ends_when_a_faction_has_only_its_home)
{
    struct rig *rig = rig_new("");
    struct peer *zed = soldier(rig, "zed", NULL, ZEPHYR);
    int battles = 0;
    for (enum war_effect effect = WAR_UNDECIDED; effect != WAR_SEASON_ENDED; battles++) {
        assert_true(battles < 30);
        effect = fight_alone(zed, ZEPHYR).effect;
        pass_days(rig, effect == WAR_TAKEN ? 1 : 0);
    }

    assert_int_equal(battles, 7 * 3);
    assert_int_equal(zed->client->war.view.season, 2);
    assert_int_equal(zed->client->war.view.last_winner, ZEPHYR + 1);
    assert_string_equal(zed->client->war.view.last_honours[0].name, "zed");
}

TEST(one_who_comes_back_is_told_what_changed_and_only_once)
{
    struct rig *rig = rig_new("");
    struct peer *bob = rig_player(rig, "bob");
    peer_quit(bob);
    struct peer *ann = soldier(rig, "ann", "long-acre", GRANITE);
    fight_alone(ann, GRANITE);

    static const char *const told[] = {
        "While you were away, Zephyr League's hold on Long Acre went from 50 to 30.",
        "While you were away, Granite Union took Long Acre.", NULL};
    for (int i = 0; i < COUNT_OF(told); i++) {
        peer_log_in(bob);
        rig_run(rig, 1500);
        if (told[i] != NULL) {
            assert_contains(peer_chat(bob), told[i]);
        } else {
            assert_lacks(peer_chat(bob), "While you were away");
        }
        peer_quit(bob);

        for (int battle = 0; battle < 2 && i == 0; battle++) {
            fight_alone(ann, GRANITE);
        }
    }

    pass_days(rig, 30);
    peer_log_in(bob);
    rig_run(rig, 1000);
    assert_contains(peer_chat(bob), "Granite Union won season 1");
}

TEST(the_map_and_a_running_battle_outlast_a_crash_and_an_upgrade)
{
    struct rig *rig = rig_new("");
    struct peer *zed = soldier(rig, "zed", "millwater", ZEPHYR);
    fight_alone(zed, ZEPHYR);

    peer_await_battle(zed);
    rig_upgrade(rig, 100);
    assert_int_equal(fight_alone(zed, ZEPHYR).hold_after, 10);

    peer_await_battle(zed);
    rig_run(rig, 1000);
    int logins = zed->client->logins;
    rig_crash(rig);
    RUN_UNTIL(rig, zed->client->logins > logins && !zed->client->progress.awaits_match &&
                       !zed->client->room.paused)
    rig_run(rig, 1000);
    assert_int_equal(peer_true_vehicle(zed)->side, ZEPHYR);
    assert_int_equal(fight_alone(zed, ZEPHYR).effect, WAR_TAKEN);
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM war_moves"), 3);
}

TEST(an_erasure_takes_the_player_out_of_the_war_and_leaves_the_map)
{
    struct rig *rig = rig_new("");
    struct peer *bob = rig_player(rig, "bob");
    struct peer *ann = soldier(rig, "ann", "long-acre", GRANITE);
    fight_alone(ann, GRANITE);
    assert_int_equal(bob->client->war.view.leaders_count, 1);

    assert_done(rig, "forget ann");
    rig_run(rig, 1000);
    assert_int_equal(bob->client->war.view.leaders_count, 0);
    assert_region(bob, "long-acre", ZEPHYR, 30);
    assert_int_equal(rig_sql(rig, "SELECT (SELECT count(*) FROM war_allegiances) +"
                                  " (SELECT count(*) FROM war_deeds) + count(*) FROM war_merits"),
                     0);
}

TEST(the_war_goes_on_where_it_was_after_being_switched_off_and_on)
{
    struct rig *rig = rig_new("");
    struct peer *ann = soldier(rig, "ann", "long-acre", GRANITE);
    fight_alone(ann, GRANITE);

    assert_done(rig, "set war off");
    RUN_UNTIL(rig, ann->client->location == AT_SHARD_SCREEN)
    rig_run(rig, 500);
    assert_false(war_is_on(ann->client));
    assert_int_equal(peer_ask(ann, MESSAGE_JOIN_WAR, &(struct join_war){0}), REFUSAL_NO_WAR);
    assert_contains(rig_command(rig, "war"), "the setting 'war' is off");

    assert_done(rig, "set war on");
    rig_run(rig, 500);
    assert_region(ann, "long-acre", ZEPHYR, 30);
    assert_int_equal(war_own_side(ann->client), GRANITE);
}

TEST(another_campaign_has_a_war_of_its_own_until_the_first_is_put_back)
{
    struct rig *rig = rig_new("");
    struct peer *ann = rig_add(rig, "ann");
    ann->config.fetching = FETCH_TO_MEMORY;
    peer_log_in(ann);
    peer_go_to_war(ann, "long-acre", GRANITE);
    fight_alone(ann, GRANITE);

    const char *modded = test_copy_assets("assets");
    test_edit("assets/expansion/campaign.txt", "neighbours = slate-fells\n",
              "neighbours = slate-fells, ironmoor\n");
    const char *folders[] = {modded, NULL};
    for (int i = 0; i < COUNT_OF(folders); i++) {
        int logins = ann->client->logins;
        rig->assets = folders[i];
        assert_done(rig, "reload");
        RUN_UNTIL(rig, ann->client->logins > logins && ann->client->location == AT_SHARD_SCREEN)
        rig_run(rig, 1000);
        assert_region(ann, "long-acre", ZEPHYR, i == 0 ? 50 : 30);
    }
}

TEST(two_who_take_turns_to_walk_out_win_nothing)
{
    struct rig *rig = rig_new("");
    struct peer *ann = soldier(rig, "ann", "long-acre", GRANITE);
    struct peer *zed = soldier(rig, "zed", "long-acre", ZEPHYR);
    peer_stir(ann);
    peer_stir(zed);
    peer_true_world(ann)->side_points[GRANITE] = 10;
    leave(zed);
    leave(ann);
    assert_region(ann, "long-acre", ZEPHYR, 50);
}

TEST(a_region_that_is_fully_held_uses_up_no_allowance_and_needs_no_defence)
{
    struct rig *rig = rig_new("");
    struct peer *ann = soldier(rig, "ann", "long-acre", GRANITE);
    for (int i = 0; i < 7; i++) {
        fight_alone(ann, ZEPHYR);
    }
    leave(ann);
    assert_region(ann, "long-acre", ZEPHYR, 100);
    assert_int_equal(ann->client->war.view.sides[ZEPHYR].worth_against_bots, 20);

    struct join_war defence = {test_region("long-acre") + 1, ZEPHYR + 1};
    assert_int_equal(peer_ask(rig_player(rig, "zed"), MESSAGE_JOIN_WAR, &defence),
                     REFUSAL_FULLY_HELD);
}
