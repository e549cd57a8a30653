/* The war in a terminal, against a staged shard. */
#include "client/model/war_region.h"
#include "client/screens/war.h"
#include "room/settings/room_preset.h"
#include "room/war/war_map.h"
#include "tests/support/staged_game.h"
#include "tui-client/draw/war_map.h"

static int region_named(const struct staged_game *staged, const char *name)
{
    int region = campaign_find_region(staged->client->campaign, name);
    assert_int_not_equal(region, NO_REGION);
    return region;
}

/* A season's first map, which lasts for the test. */
static struct message *fresh_war(const struct staged_game *staged, int own_side)
{
    const struct campaign *campaign = staged->client->campaign;
    struct war_map map = war_map_fresh(campaign, 1);
    struct message *message = test_alloc(sizeof *message);
    *message = (struct message){MESSAGE_WAR,
                                .war_view = {.season = 1,
                                             .campaign = "The Sundered Coast",
                                             .ends_in_s = 12 * S_PER_DAY,
                                             .has_begun = true,
                                             .sides = {{"granite", "Granite Union", 5, 35, 20},
                                                       {"zephyr", "Zephyr League", 2, 35, 20}},
                                             .sides_count = TEAM_SIDES,
                                             .regions_count = campaign->region_count,
                                             .own_side = own_side + 1,
                                             .suggested_side = 1}};
    for (int i = 0; i < campaign->region_count; i++) {
        struct region_listing *region = &message->war_view.regions[i];
        *region = (struct region_listing){.owner = war_map_owner(&map, i),
                                          .hold = map.holds[i],
                                          .is_home = campaign->regions[i].home,
                                          .is_front =
                                              (war_map_front(&map, campaign) & region_bit(i)) != 0};
        TEXT_COPY(region->name, campaign->regions[i].name);
    }
    return message;
}

static struct staged_game *at_war(int own_side)
{
    struct staged_game *staged = staged_game_new(REVISION_NEWEST);
    staged_game_take(staged, fresh_war(staged, own_side));
    return staged;
}

static struct staged_game *at_map(int own_side)
{
    struct staged_game *staged = at_war(own_side);
    staged_game_type(staged, "m");
    return staged;
}

static int chosen(const struct staged_game *staged)
{
    return war_screen_chosen(&staged->game.app);
}

/* The player is on side 0. */
static struct staged_game *in_battle(const char *region)
{
    struct staged_game *staged = at_war(0);
    staged_game_enter_room(staged, 1);
    staged->client->room.region = region_named(staged, region) + 1;
    staged_game_begin_match(staged, false);
    return staged;
}

static void end_battle(struct staged_game *staged)
{
    staged_game_take(staged, &(struct message){MESSAGE_MATCH_OVER});
}

static void report(struct staged_game *staged, enum war_effect effect, int before, int after)
{
    struct battle_result result = {staged->client->room.region - 1, effect, 1, true, before, after};
    staged_game_take(staged, &(struct message){MESSAGE_BATTLE_RESULT, .battle_result = result});
}

static void resize(struct staged_game *staged, int columns, int rows)
{
    canvas_resize(&staged->game.term.canvas, columns, rows);
    staged_game_wait(staged, 1);
}

TEST(a_shard_without_a_war_shows_none)
{
    struct staged_game *staged = staged_game_new(REVISION_NEWEST);
    staged_game_type(staged, "m");
    assert_true(app_shows(&staged->game.app, SCREEN_SHARD));
    assert_null(strstr(staged_game_screen(staged), "The war"));
}

TEST(an_older_shard_is_not_asked_for_a_battle)
{
    struct staged_game *staged = staged_game_new(REVISION_FIRST_RELEASE);
    war_join(staged->client, NO_REGION, SUGGESTED_SIDE, staged->now_ms);
    staged_game_wait(staged, 1);
    assert_int_equal(staged->requests[MESSAGE_JOIN_WAR], 0);
    assert_contains(staged_game_screen(staged), "This shard has no war");
}

TEST(the_map_closes_when_the_war_is_turned_off_or_is_not_that_of_the_assets)
{
    struct staged_game *staged = at_map(0);
    staged_game_take(staged, &(struct message){MESSAGE_WAR});
    assert_true(app_shows(&staged->game.app, SCREEN_SHARD));

    staged = at_map(0);
    struct message *other = fresh_war(staged, 0);
    other->war_view.regions_count = MAX_REGIONS;
    staged_game_take(staged, other);
    assert_true(app_shows(&staged->game.app, SCREEN_SHARD));
}

TEST(the_first_screen_and_the_map_point_to_where_the_people_are)
{
    struct staged_game *staged = at_war(0);
    struct message *war = fresh_war(staged, 0);
    war->war_view.regions[region_named(staged, "Millwater")].fighters = (struct side_pair){2, 1};
    staged_game_take(staged, war);
    staged_game_click(staged, "3 fighting for Millwater");
    assert_int_equal(chosen(staged), region_named(staged, "Millwater"));
    assert_contains(staged_game_screen(staged), "2v1");
    assert_contains(staged_game_screen(staged), "raises its hold");
}

TEST(a_newcomer_picks_a_side_and_is_offered_the_suggested_one)
{
    struct staged_game *staged = at_map(NO_SIDE);
    staged_game_type(staged, "\r");
    assert_contains(staged_game_screen(staged), "for the whole season");
    assert_int_equal(staged->requests[MESSAGE_JOIN_WAR], 0);

    staged_game_type(staged, "\r");
    assert_int_equal(staged->last_join_war.region, chosen(staged) + 1);
    assert_int_equal(staged->last_join_war.side, 2);

    staged_game_type(staged, "f1");
    assert_int_equal(staged->last_join_war.region, 0);
    assert_int_equal(staged->last_join_war.side, 1);
}

TEST(a_click_chooses_a_region_and_a_second_fights_for_it_if_it_is_on_the_front)
{
    struct staged_game *staged = at_map(0);
    staged_game_click(staged, "Highkeep");
    staged_game_type(staged, "\r");
    assert_contains(staged_game_screen(staged), "not on the front");

    staged_game_click(staged, "Millwater");
    assert_int_equal(staged->requests[MESSAGE_JOIN_WAR], 0);
    staged_game_click(staged, "▸Millwater");
    assert_int_equal(staged->last_join_war.region, region_named(staged, "Millwater") + 1);
    assert_true(staged->client->dial.room_request.size > 0);
}

TEST(tab_goes_round_the_whole_front_and_nowhere_else)
{
    struct staged_game *staged = at_map(0);
    const struct campaign *campaign = staged->client->campaign;
    struct war_map map = war_map_fresh(campaign, 1);
    region_set seen = 0;
    for (int i = 0; i < campaign->region_count; i++) {
        staged_game_type(staged, "\t");
        seen |= region_bit(chosen(staged));
    }
    assert_int_equal(seen, war_map_front(&map, campaign));
}

TEST(the_arrows_reach_every_region)
{
    const struct campaign *campaign = at_map(0)->client->campaign;
    region_set seen = region_bit(0);
    for (int step = 0; step < campaign->region_count * campaign->region_count; step++) {
        int from = step % campaign->region_count;
        for (int way = -1; way <= 1 && (seen & region_bit(from)) != 0; way += 2) {
            seen |= region_bit(war_region_toward(campaign, from, way, 0)) |
                    region_bit(war_region_toward(campaign, from, 0, way));
        }
    }
    assert_int_equal(seen, region_bit(campaign->region_count) - 1);
}

TEST(a_region_says_what_a_win_is_worth_today)
{
    struct staged_game *staged = at_war(0);
    struct war_view *war = &staged->client->war.view;
    int region = region_named(staged, "Long Acre");
    assert_contains(war_region_describe(staged->client, region).stakes.text, "hold to 30");
    war->regions[region].hold = 20;
    assert_contains(war_region_describe(staged->client, region).stakes.text, "takes it");
    war->sides[0].worth_against_bots = 0;
    assert_contains(war_region_describe(staged->client, region).stakes.text, "from bots today");
    war->regions[region].fighters.second = 1;
    assert_contains(war_region_describe(staged->client, region).stakes.text, "takes it");
}

TEST(every_region_is_named_at_80_by_24_and_the_chosen_one_at_any_size)
{
    struct staged_game *staged = at_map(0);
    const struct campaign *campaign = staged->client->campaign;
    struct canvas *canvas = &staged->game.term.canvas;
    canvas->rich = true;
    resize(staged, 80, 24);
    for (int i = 0; i < campaign->region_count; i++) {
        assert_contains(staged_game_screen(staged), campaign->regions[i].name);
    }

    const int sizes[][2] = {{60, 20}, {60, 100}, {300, 20}, {400, 150}};
    canvas->unicode = false;
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        canvas->rich = i % 2 == 0;
        resize(staged, sizes[i][0], sizes[i][1]);
        assert_contains(staged_game_screen(staged),
                        test_text(">%s<", campaign->regions[chosen(staged)].name));
    }
}

TEST(a_picture_of_any_shape_fits_its_place)
{
    const int shapes[][2] = {{1, 1}, {MAX_PICTURE_COLUMNS, 1}, {1, MAX_PICTURE_ROWS}};
    struct staged_game *staged = at_map(0);
    struct campaign *campaign = test_alloc(sizeof *campaign);
    *campaign = *staged->client->campaign;
    staged->client->campaign = campaign;
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        campaign->picture.columns = shapes[i][0];
        campaign->picture.rows = shapes[i][1];
        struct rect map = war_map_fit(staged->client, (struct rect){0, 0, 56, 18});
        assert_in_range(map.width, 1, 56);
        assert_in_range(map.height, 1, 18);
        resize(staged, 80, 24);
    }
}

TEST(a_battle_says_what_it_is_for_and_what_leaving_costs)
{
    struct staged_game *staged = in_battle("Long Acre");
    assert_contains(staged_game_screen(staged), "For Long Acre");
    assert_contains(staged_game_screen(staged), "Attacking Long Acre for Granite Union");
    staged_game_type(staged, KEY_ESCAPE);
    assert_contains(staged->game.app.dialog.text, "counts as a loss");
}

TEST(the_results_show_what_the_battle_did_even_once_the_room_looks_elsewhere)
{
    struct staged_game *staged = in_battle("Long Acre");
    end_battle(staged);
    assert_contains(staged_game_screen(staged), "Waiting for word");
    report(staged, WAR_WEAKENED, 50, 30);
    assert_contains(staged_game_screen(staged), "Was 50");
    assert_contains(staged_game_screen(staged), "Now 30");

    staged->client->room.region = region_named(staged, "Millwater") + 1;
    resize(staged, 60, 20);
    assert_contains(staged_game_screen(staged), "Granite Union gains ground in Long Acre");
    assert_contains(staged_game_screen(staged), "Hold 50 → 30. 2 more such wins take it.");
}

TEST(a_result_is_not_taken_for_that_of_the_next_battle)
{
    struct staged_game *staged = in_battle("Long Acre");
    end_battle(staged);
    report(staged, WAR_TAKEN, 10, 25);
    staged_game_begin_match(staged, false);
    report(staged, WAR_TAKEN, 10, 25);
    end_battle(staged);
    assert_null(war_last_result(staged->client));
}

TEST(one_key_leads_from_the_results_out_of_the_room_to_the_map)
{
    struct staged_game *staged = in_battle("Long Acre");
    end_battle(staged);
    staged_game_type(staged, "m");
    assert_int_equal(staged->requests[MESSAGE_LEAVE_ROOM], 1);
    staged_game_take(staged, &(struct message){MESSAGE_LEFT_ROOM});
    assert_true(app_shows(&staged->game.app, SCREEN_WAR));
}

TEST(the_first_screen_counts_down_to_a_standing_rooms_match)
{
    struct staged_game *staged = at_war(0);
    struct message hall = {MESSAGE_HALL,
                           .shard_screen = {.rooms = {{1, "Friday cup", .seats = 8,
                                                       .is_standing = true, .starts_in_s = 245}},
                                            .rooms_count = 1}};
    staged_game_take(staged, &hall);
    assert_contains(staged_game_screen(staged), "Friday cup");
    assert_contains(staged_game_screen(staged), "Starts in 4:05");
    staged_game_wait(staged, 6 * MS_PER_S);
    assert_contains(staged_game_screen(staged), "Starts in 3:59");
}

TEST(people_get_ready_in_a_standing_room_although_it_has_no_owner)
{
    struct staged_game *staged = at_war(0);
    staged_game_enter_room(staged, 1);
    staged->client->room.is_standing = true;
    staged_game_wait(staged, 1);
    assert_contains(staged_game_screen(staged), "Press R when you are ready");
}

/* Its lobby has crews, and the player has no seat yet. */
static void enter_standing_room(struct staged_game *staged, int region)
{
    const struct client *client = staged->client;
    struct message message = {
        MESSAGE_ROOM,
        .room_view = {.id = 1,
                      .settings = room_preset_settings(PRESET_CONQUEST, client->rules,
                                                       &client->welcome.shard.room_defaults),
                      .members = {{.id = STAGED_OWN_ID, .name = "alice", .point = -1}},
                      .members_count = 1,
                      .points_count = 8,
                      .region = region + 1,
                      .is_standing = true}};
    staged_game_take(staged, &message);
}

TEST(a_lobbys_cursor_starts_on_the_players_side_and_follows_their_seat)
{
    for (int side = 0; side < TEAM_SIDES; side++) {
        struct staged_game *staged = at_war(side);
        enter_standing_room(staged, region_named(staged, "millwater"));
        assert_int_equal(staged->game.app.lobby.point, side);
        assert_contains(staged_game_screen(staged), "A is Granite Union, and B is Zephyr League.");

        staged->client->room.members[0].point = side + 4;
        staged_game_wait(staged, 1);
        assert_int_equal(staged->game.app.lobby.point, side + 4);
    }
}

TEST(the_cursor_crosses_over_from_a_side_that_is_refused)
{
    struct staged_game *staged = at_war(NO_SIDE);
    struct refused refused = {.refusal = REFUSAL_WRONG_SIDE, .request = MESSAGE_CHOOSE_POINT};
    enter_standing_room(staged, NO_REGION);
    for (int refusals = 1; refusals <= 2; refusals++) {
        staged_game_take(staged, &(struct message){MESSAGE_REFUSED, .refused = refused});
        assert_int_equal(staged->game.app.lobby.point, refusals % 2);
    }
}

TEST(a_crew_for_a_region_is_offered_the_vehicles_of_its_own_side)
{
    struct staged_game *staged = at_war(1);
    enter_standing_room(staged, region_named(staged, "millwater"));
    staged_game_type(staged, " ");
    staged->client->room.members[0].point = 1;
    staged->client->room.points[1].state = POINT_LOCKED;
    staged_game_wait(staged, 1);
    assert_contains(staged_game_screen(staged), "Change to the Granite Union");
    assert_int_equal(staged->requests[MESSAGE_CHOOSE_FACTION], 1);
}
