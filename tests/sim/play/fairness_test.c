/* Who gains rating for what, even teams, and ranks. */
#include "room/settings/rank.h"
#include "tests/support/peer.h"

static int64_t rating_of(const struct peer *peer)
{
    return rig_sql(peer->rig, test_text("SELECT round(rating * 100) FROM players WHERE name = '%s'",
                                        peer->config.name));
}

static int side_of(const struct peer *peer)
{
    return client_own_member(peer->client)->point % TEAM_SIDES;
}

static void await_saving(struct peer *peer)
{
    RUN_UNTIL(peer->rig, peer->client->progress.rounds_saved == 1)
    rig_run(peer->rig, REQUEST_SETTLES_MS);
}

/* The even players are one side. */
static struct rig *gather_teams(struct peer **peers, int count)
{
    struct rig *rig = rig_new("freeze_time=0 rounds=1");
    rig_gather(rig, peers, count);
    struct room_settings settings = peers[0]->client->room.settings;
    settings.teams = true;
    assert_int_equal(peer_change_settings(peers[0], settings), REFUSAL_NONE);
    return rig;
}

/* It takes effect at their next login. */
static void set_skill(struct peer *peer, int mu)
{
    rig_sql(peer->rig, test_text("UPDATE players SET mu = %d, sigma = 2 WHERE name = '%s'", mu,
                                 peer->config.name));
    peer_log_in(peer);
    rig_run(peer->rig, REQUEST_SETTLES_MS);
}

TEST(one_who_never_touches_a_key_gains_nothing_by_outlasting_another)
{
    struct peer *peers[3];
    struct rig *rig = rig_new("freeze_time=0 rounds=1 time_per_round=5");
    rig_gather(rig, peers, 3);
    peer_ask(peers[2], MESSAGE_SET_READY, &(struct set_ready){true});
    rig_start(rig, peers, 2);
    rig_sink(peers[0], peers[1]);
    await_saving(peers[0]);

    assert_true(rating_of(peers[0]) > 0);
    assert_int_equal(rating_of(peers[2]), 0);
    assert_int_equal(
        rig_sql(rig,
                "SELECT group_concat(rank, '') FROM (SELECT rank FROM results ORDER BY player)"),
        123);
}

TEST(one_key_at_the_start_of_a_long_round_is_still_idling)
{
    struct peer *peers[3];
    struct rig *rig = rig_new("freeze_time=0 rounds=1 time_per_round=60");
    rig_gather(rig, peers, 3);
    rig_start(rig, peers, 3);
    for (int i = 0; i < 10; i++) {
        rig_run(rig, 5000);
        peer_stir(peers[0]);
        peer_stir(peers[1]);
    }
    rig_sink(peers[0], peers[1]);
    await_saving(peers[0]);
    assert_true(rating_of(peers[0]) > 0);
    assert_int_equal(rating_of(peers[2]), 0);
}

TEST(the_larger_team_gains_nothing_by_beating_the_smaller)
{
    struct peer *peers[3];
    struct rig *rig = gather_teams(peers, 3);
    rig_start(rig, peers, 3);
    rig_sink(peers[0], peers[1]);
    await_saving(peers[0]);

    assert_int_equal(rig_sql(rig, "SELECT sum(wins) FROM players"), 2);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(rating_of(peers[i]), 0);
    }
}

TEST(the_smaller_team_gains_by_beating_the_larger)
{
    struct peer *peers[3];
    struct rig *rig = gather_teams(peers, 3);
    rig_start(rig, peers, 3);
    rig_sink(peers[1], peers[0]);
    rig_sink(peers[1], peers[2]);
    await_saving(peers[0]);
    assert_true(rating_of(peers[1]) > 0);
    assert_true(rating_of(peers[0]) + rating_of(peers[2]) < 0);
}

TEST(a_team_round_that_runs_out_of_time_goes_to_the_side_with_more_left_and_shows_each_change)
{
    struct peer *peers[4];
    struct rig *rig = gather_teams(peers, 4);
    struct room_settings settings = peers[0]->client->room.settings;
    settings.time_per_round = 5;
    peer_change_settings(peers[0], settings);
    rig_start(rig, peers, 4);
    rig_sink(peers[0], peers[1]);
    await_saving(peers[0]);

    const struct play *play = peers[3]->client->play;
    assert_true(play->totals.side_wins[0] == 1 && play->totals.side_wins[1] == 0);
    assert_int_equal(rig_sql(rig, "SELECT sum(wins) FROM players"), 2);
    for (int i = 0; i < 4; i++) {
        double rating = (double)rating_of(peers[i]) / 100;
        assert_true(i % 2 == 0 ? rating > 0 : rating < 0);
        assert_true(play->players[i].is_rated);
        assert_between(play->players[i].rating_change, rating - 0.011, rating + 0.011);
    }
}

TEST(the_owner_evens_the_teams_by_rating)
{
    static const int skills[] = {40, 20, 35, 15};
    struct peer *peers[4];
    gather_teams(peers, 4);
    for (int i = 0; i < 4; i++) {
        set_skill(peers[i], skills[i]);
    }

    assert_int_equal(peer_ask(peers[1], MESSAGE_EVEN_TEAMS, NULL), REFUSAL_NOT_OWNER);
    assert_int_equal(peer_ask(peers[0], MESSAGE_EVEN_TEAMS, NULL), REFUSAL_NONE);
    assert_int_equal(side_of(peers[0]), side_of(peers[3]));
    assert_int_equal(side_of(peers[1]), side_of(peers[2]));
    assert_int_not_equal(side_of(peers[0]), side_of(peers[1]));

    peer_change_settings(peers[0], peer_preset(peers[0], PRESET_BRAWL));
    assert_int_equal(peer_ask(peers[0], MESSAGE_EVEN_TEAMS, NULL), REFUSAL_NO_TEAMS);
}

TEST(in_tanks_a_latecomer_joins_the_side_with_fewer_people_or_else_the_weaker)
{
    static const int skills[] = {40, 15, 25, 25};
    static const int sides[] = {0, 1, 1, 0};
    struct rig *rig = rig_new("");
    for (int i = 0; i < COUNT_OF(skills); i++) {
        struct peer *peer = rig_player(rig, test_text("p%d", i));
        set_skill(peer, skills[i]);
        peer_play(peer, PLAYLIST_TANKS);
        rig_run(rig, REQUEST_SETTLES_MS);
        assert_int_equal(peer_true_vehicle(peer)->side, sides[i]);
    }
}

TEST(a_new_rating_is_provisional_and_a_settled_one_has_a_rank_that_bots_follow)
{
    struct peer *peer = rig_player(rig_new(""), "alice");
    assert_string_equal(rank_name(&peer->client->welcome.record), "provisional");
    assert_true(rank_is_newcomer(&peer->client->welcome.record));
    assert_int_equal(rank_bot_skill(&peer->client->welcome.record), 0);

    set_skill(peer, 7);
    assert_string_equal(rank_name(&peer->client->welcome.record), "Cadet");
    set_skill(peer, 40);
    assert_string_equal(rank_name(&peer->client->welcome.record), "Admiral");
    assert_int_equal(rank_bot_skill(&peer->client->welcome.record), BOT_SKILLS - 1);
}
