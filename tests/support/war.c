#include "tests/support/war.h"

#include "client/session/war.h"
#include "tests/support/process.h"

int test_region(const char *id)
{
    int region = campaign_find_region(&test_catalog()->campaign, id);
    assert_int_not_equal(region, NO_REGION);
    return region;
}

void peer_await_battle(struct peer *peer)
{
    const struct client *client = peer->client;
    RUN_UNTIL(peer->rig,
              client->location == AT_MATCH && prediction_has_begun(&client->play->prediction))
}

void peer_go_to_war(struct peer *peer, const char *region, int side)
{
    war_join(peer->client, region != NULL ? test_region(region) : NO_REGION, side,
             peer->rig->now_ms);
    peer_await_battle(peer);
}

struct battle_result peers_fight(struct peer **peers, int count, int winner)
{
    struct rig *rig = peers[0]->rig;
    for (int i = 0; i < count; i++) {
        peer_await_battle(peers[i]);
        peer_stir(peers[i]);
    }
    rig_run(rig, 2000);

    peer_true_world(peers[0])->side_points[winner] = test_catalog()->rules.expansion.points_to_win;
    RUN_UNTIL(rig, war_last_result(peers[0]->client) != NULL)
    rig_run(rig, REQUEST_SETTLES_MS);
    return *war_last_result(peers[0]->client);
}

const struct region_listing *peer_sees_region(const struct peer *peer, const char *id)
{
    return &peer->client->war.view.regions[test_region(id)];
}

/* The first faction starts on the zones, and the second is too far away to dispute them. */
static const char lopsided_map[] = "[map]\nname = The gift\n[tiles]\n"
                                   "............................................................\n"
                                   ".A.1......................................................B.\n"
                                   "............................................................\n"
                                   ".A.2......................................................B.\n"
                                   "............................................................\n"
                                   ".A.3......................................................B.\n"
                                   "............................................................\n"
                                   ".A........................................................B.\n"
                                   "............................................................\n";

const char *const *test_quick_win_flags(void)
{
    const char *rules = "mod/expansion/game.ini";
    test_write("mod/expansion/maps/old-mill.txt", lopsided_map);
    test_write(rules, test_read(ASSETS_DIR "/expansion/game.ini"));
    test_edit(rules, "capture_time = ", "capture_time = 1 ; ");
    test_edit(rules, "points_to_win = ", "points_to_win = 6 ; ");
    return args_join(ARGS("--set", test_text("mods=%s", test_path("mod"))), NULL);
}
