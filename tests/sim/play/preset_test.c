/* Owned rooms outside classic, and what the owner of any room can do: latecomers, pausing, seats.
 */
#include "tests/support/peer.h"

static struct rig *gather(struct peer **peers, int count, enum room_preset preset)
{
    struct rig *rig = rig_new("freeze_time=0");
    rig_gather(rig, peers, count);
    assert_int_equal(peer_change_settings(peers[0], peer_preset(peers[0], preset)), REFUSAL_NONE);
    return rig;
}

static enum refusal set_paused(struct peer *peer, bool paused)
{
    return peer_ask(peer, MESSAGE_SET_PAUSED, &(struct set_paused){paused});
}

TEST(every_preset_plays_and_outside_classic_the_room_stays_when_its_owner_leaves)
{
    for (enum room_preset preset = 0; preset < ROOM_PRESET_COUNT; preset++) {
        struct peer *peers[2];
        struct rig *rig = rig_open("freeze_time=0", 1, ":memory:");
        rig_gather(rig, peers, 2);
        peer_change_settings(peers[0], peer_preset(peers[0], preset));
        rig_start(rig, peers, 2);
        assert_int_equal(peers[1]->client->play->settings.preset, preset);

        peer_quit(peers[0]);
        if (preset == PRESET_CLASSIC) {
            assert_int_equal(peers[1]->client->notice.refusal, REFUSAL_OWNER_LEFT);
        } else {
            assert_true(peers[1]->client->location == AT_MATCH &&
                        client_owns_room(peers[1]->client));
        }
        rig_close(rig);
    }
}

TEST(a_latecomer_takes_a_bots_place_until_the_room_is_full_of_people)
{
    struct peer *owner;
    struct rig *rig = gather(&owner, 1, PRESET_DUEL);
    peer_ask(owner, MESSAGE_ADD_BOT, &(struct add_bot){0, 0});
    rig_start(rig, &owner, 1);

    struct peer *late = rig_player(rig, "late");
    assert_int_equal(peer_join(late, "room"), REFUSAL_NONE);
    assert_int_equal(peer_true_vehicle(late)->state, VEHICLE_ALIVE);
    assert_int_equal(match_bot_count(peer_player(late)->room->match), 0);
    assert_int_equal(owner->client->room.members_count, 2);
    assert_int_equal(peer_join(rig_player(rig, "later"), "room"), REFUSAL_ROOM_FULL);

    peer_ask(owner, MESSAGE_END_MATCH, NULL);
    assert_int_equal(late->client->location, AT_LOBBY);
    assert_int_equal(client_own_member(late->client)->point, 1);
}

TEST(a_latecomer_gets_an_empty_spawn_point_where_there_is_no_bot)
{
    struct peer *owner;
    struct rig *rig = gather(&owner, 1, PRESET_CONQUEST);
    rig_start(rig, &owner, 1);

    struct peer *late = rig_player(rig, "late");
    assert_int_equal(peer_join(late, "room"), REFUSAL_NONE);
    assert_int_equal(peer_true_vehicle(late)->state, VEHICLE_ALIVE);
    assert_int_equal(peer_true_vehicle(late)->side, 1);
}

TEST(an_owner_can_turn_latecomers_away)
{
    struct peer *owner;
    struct rig *rig = gather(&owner, 1, PRESET_BRAWL);
    struct room_settings settings = owner->client->room.settings;
    settings.latecomers = false;
    peer_change_settings(owner, settings);
    rig_start(rig, &owner, 1);
    assert_int_equal(peer_join(rig_player(rig, "late"), "room"), REFUSAL_ROOM_RUNNING);
}

TEST(both_ends_of_a_hit_hear_its_damage_as_the_owner_tuned_it_and_the_feed_names_both)
{
    struct peer *peers[3];
    struct rig *rig = gather(peers, 3, PRESET_BRAWL);
    struct room_settings settings = peers[0]->client->room.settings;
    settings.damage = 4;
    assert_string_equal(room_tuning_name(settings.damage), "50%");
    peer_change_settings(peers[0], settings);
    rig_start(rig, peers, 3);
    rig_run(rig, 4000);

    const struct ruleset *rules = &test_catalog()->rules;
    int damage = rules->weapons[catalog_find_weapon(rules, "mine")].damage / 2;
    rig_mine(peers[0], peers[1]);
    rig_run(rig, 1000);
    assert_int_equal(peers[0]->client->play->hits[1].damage, damage);
    assert_int_equal(peers[1]->client->play->hits[1].damage, damage);
    assert_int_equal(peers[2]->client->play->hits[1].damage, 0);

    peer_true_vehicle(peers[1])->hit_points = 1;
    rig_sink(peers[0], peers[1]);
    rig_run(rig, REQUEST_SETTLES_MS);
    const struct play *play = peers[2]->client->play;
    const char *line = play->feed[(play->feed_count - 1) % FEED_LINES].text;
    assert_contains(line, "p0");
    assert_contains(line, "p1");
}

TEST(a_paused_match_stands_still_through_an_upgrade_and_then_goes_on)
{
    struct peer *owner;
    struct rig *rig = gather(&owner, 1, PRESET_BRAWL);
    peer_ask(owner, MESSAGE_ADD_BOT, &(struct add_bot){0, 0});
    rig_start(rig, &owner, 1);
    assert_int_equal(set_paused(owner, true), REFUSAL_NONE);

    int32_t tick = peer_true_world(owner)->tick;
    rig_run(rig, 30000);
    rig_upgrade(rig, 50);
    rig_run(rig, 30000);
    assert_int_equal(peer_true_world(owner)->tick, tick);
    assert_true(owner->client->room.paused && owner->client->logins == 1);

    set_paused(owner, false);
    peer_order(owner, ORDER_SPEED, 17 * UNIT_PER_S);
    rig_run(rig, 750);
    assert_between(peer_true_world(owner)->tick - tick, 0.8 * TICKS_PER_S, 1.2 * TICKS_PER_S);
    assert_int_equal(peer_true_vehicle(owner)->motion.speed_goal, 17 * UNIT_PER_S);
}

TEST(a_pause_ends_when_another_person_comes_and_is_refused_while_they_stay)
{
    struct peer *owner;
    struct rig *rig = gather(&owner, 1, PRESET_BRAWL);
    rig_start(rig, &owner, 1);
    set_paused(owner, true);
    int32_t tick = peer_true_world(owner)->tick;

    struct peer *late = rig_player(rig, "late");
    peer_join(late, "room");
    assert_true(!owner->client->room.paused && peer_true_world(owner)->tick > tick);
    assert_int_equal(set_paused(owner, true), REFUSAL_NOT_ALONE);
    assert_int_equal(set_paused(late, true), REFUSAL_NOT_OWNER);
}

TEST(a_pause_cannot_hold_up_a_drain)
{
    struct peer *owner;
    struct rig *rig = rig_new("rounds=1 time_per_round=5");
    rig_gather(rig, &owner, 1);
    rig_start(rig, &owner, 1);
    set_paused(owner, true);

    lifecycle_drain(rig->shard);
    assert_int_equal(set_paused(owner, true), REFUSAL_SHUTTING_DOWN);
    RUN_UNTIL(rig, rig->shard->context.stage == SHARD_STOPPED)
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM rounds WHERE completed"), 1);
}

TEST(a_paused_match_can_be_ended_and_the_next_one_is_not_paused)
{
    struct peer *owner;
    struct rig *rig = gather(&owner, 1, PRESET_CLASSIC);
    rig_start(rig, &owner, 1);
    set_paused(owner, true);
    peer_ask(owner, MESSAGE_END_MATCH, NULL);
    assert_int_equal(owner->client->location, AT_LOBBY);
    rig_start(rig, &owner, 1);
    assert_false(owner->client->room.paused);
}

TEST(two_who_ask_for_each_others_seats_swap)
{
    struct peer *peers[2];
    struct rig *rig = gather(peers, 2, PRESET_CONQUEST);
    peer_ask(peers[1], MESSAGE_CHOOSE_POINT, &(struct choose_point){NO_POINT});
    peer_take_point(peers[1], 0);
    client_change_seat(peers[0]->client, 1, rig->now_ms);
    client_change_seat(peers[1]->client, 0, rig->now_ms);
    rig_run(rig, REQUEST_SETTLES_MS);

    for (int i = 0; i < 2; i++) {
        assert_int_equal(client_own_member(peers[i]->client)->seat, 1 - i);
        assert_null(client_seat_asker(peers[i]->client));
    }
}

TEST(a_room_that_can_hold_no_more_bots_says_so_and_plays_with_all_of_them)
{
    struct peer *owner;
    struct rig *rig = gather(&owner, 1, PRESET_CLASSIC);
    struct room_settings settings = owner->client->room.settings;
    settings.theatre = THEATRE_LAND;
    settings.map = 0;
    const struct ruleset *rules = &test_catalog()->rules;
    while (rules->maps[settings.map].spawn_count < MAX_VEHICLES) {
        settings.map++;
        assert_true(settings.map < rules->map_count);
    }
    settings.size = MAX_VEHICLES;
    assert_int_equal(peer_change_settings(owner, settings), REFUSAL_NONE);
    peer_take_point(owner, 0);

    for (int i = 1; i < MAX_ROOM_MEMBERS; i++) {
        assert_int_equal(peer_ask(owner, MESSAGE_ADD_BOT, &(struct add_bot){0, i % MAX_VEHICLES}),
                         REFUSAL_NONE);
    }
    assert_int_equal(peer_ask(owner, MESSAGE_ADD_BOT, &(struct add_bot){0, 1}), REFUSAL_ROOM_FULL);
    rig_start(rig, &owner, 1);
    assert_int_equal(match_bot_count(peer_player(owner)->room->match), MAX_ROOM_MEMBERS - 1);
}
