/* Spectators. */
#include "shardd/players/player.h"
#include "shardd/rooms/room.h"
#include "shardd/rooms/spectators.h"
#include "tests/support/peer.h"
#include "tests/support/test.h"
#include <stdio.h>

static enum refusal watch(struct peer *peer, const char *room)
{
    struct watch request = {0};
    snprintf(request.room, sizeof request.room, "%s", room);
    return peer_ask(peer, MESSAGE_WATCH, &request);
}

static void open_ocean(struct peer *owner, bool watchable)
{
    struct change_settings change = {owner->client->room.settings};
    change.settings.large_ocean = true;
    change.settings.watchable = watchable;
    assert_int_equal(peer_ask(owner, MESSAGE_CHANGE_SETTINGS, &change), REFUSAL_NONE);
}

TEST(a_spectator_sees_the_match_but_has_no_seat_and_no_orders)
{
    struct rig *rig = rig_new("freeze_time=0");
    struct peer *peers[2];
    struct peer *fan = rig_player(rig, "fan");
    assert_int_equal(watch(fan, ""), REFUSAL_NOTHING_TO_WATCH);
    rig_gather(rig, peers, 2);
    assert_int_equal(watch(fan, "room"), REFUSAL_NOT_RUNNING);
    rig_start(rig, peers, 2);
    RUN_UNTIL(rig, fan->client->shard_screen.matches_count == 1)
    assert_int_equal(fan->client->shard_screen.rooms_count, 0);

    assert_int_equal(watch(fan, ""), REFUSAL_NONE);
    struct prediction *seen = &fan->client->play->prediction;
    peer_order(peers[1], ORDER_SPEED, 100);
    RUN_UNTIL(rig, seen->confirmed->vehicles[1].motion.speed_goal == 100)
    assert_int_equal(peers[0]->client->room.members_count, 2);

    /* Not even from a client that would try. */
    seen->only_watches = false;
    seen->player = 0;
    peer_order(fan, ORDER_SPEED, 100);
    assert_int_equal(peer_ask(fan, MESSAGE_END_MATCH, NULL), REFUSAL_NOT_IN_ROOM);
    assert_int_equal(peer_true_vehicle(peers[0])->motion.speed_goal, 0);

    peer_ask(fan, MESSAGE_LEAVE_ROOM, NULL);
    assert_int_equal(fan->client->location, AT_SHARD_SCREEN);
}

/* What a spectator is sent of the tubes of a player who has selected the second, and loaded it. */
static const struct vehicle *watch_loading(bool limits_sight)
{
    struct rig *rig = rig_new("freeze_time=0");
    struct peer *peers[2];
    struct peer *fan = rig_player(rig, "fan");
    rig_gather(rig, peers, 2);
    if (limits_sight) {
        open_ocean(peers[0], true);
    }
    rig_start(rig, peers, 2);
    assert_int_equal(watch(fan, "room"), REFUSAL_NONE);

    peer_order(peers[0], ORDER_SELECT, 1);
    peer_order(peers[0], ORDER_LOAD, 0);
    peer_order(peers[0], ORDER_SPEED, 100);
    const struct prediction *seen = &fan->client->play->prediction;
    RUN_UNTIL(rig, seen->confirmed->vehicles[0].motion.speed_goal == 100)
    assert_int_not_equal(peer_true_vehicle(peers[0])->mounts[1].weapon, WEAPON_NONE);
    return &seen->confirmed->vehicles[0];
}

TEST(a_spectator_of_open_water_learns_no_more_than_an_enemy)
{
    const struct vehicle *seen = watch_loading(false);
    assert_int_equal(seen->mounts[1].weapon, WEAPON_NONE);
    assert_int_equal(seen->seats[0].selected, 0);
}

TEST(a_spectator_of_limited_sight_sees_inside_every_vehicle)
{
    const struct vehicle *seen = watch_loading(true);
    assert_int_not_equal(seen->mounts[1].weapon, WEAPON_NONE);
    assert_int_equal(seen->seats[0].selected, 1);
}

TEST(limited_sight_can_be_watched_only_while_the_owner_allows_it)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2];
    struct peer *fan = rig_player(rig, "fan");
    rig_gather(rig, peers, 2);
    open_ocean(peers[0], true);
    rig_start(rig, peers, 2);
    assert_int_equal(watch(fan, "room"), REFUSAL_NONE);
    RUN_UNTIL(rig, fan->client->play->prediction.snapshots > 0)
    assert_int_equal(fan->client->play->prediction.confirmed->vehicles[0].state, VEHICLE_ALIVE);
    assert_int_equal(fan->client->play->prediction.confirmed->vehicles[1].state, VEHICLE_ALIVE);

    peer_ask(peers[0], MESSAGE_END_MATCH, NULL);
    assert_true(fan->client->play->is_over);
    open_ocean(peers[0], false);
    rig_start(rig, peers, 2);
    assert_int_equal(fan->client->notice.refusal, REFUSAL_NOT_WATCHABLE);
    assert_int_equal(watch(fan, "room"), REFUSAL_NOT_WATCHABLE);
    assert_int_equal(fan->client->shard_screen.matches_count, 0);
}

TEST(a_spectator_needs_the_password_and_stays_for_rematches_until_the_room_closes)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2];
    struct peer *fan = rig_player(rig, "fan");
    rig_gather(rig, peers, 2);
    peer_ask(peers[0], MESSAGE_SET_PASSWORD, &(struct set_password){"sesame"});
    rig_start(rig, peers, 2);
    assert_int_equal(watch(fan, "room"), REFUSAL_PASSWORD);
    assert_int_equal(peer_ask(fan, MESSAGE_WATCH, &(struct watch){"room", "sesame"}), REFUSAL_NONE);

    peer_ask(peers[0], MESSAGE_END_MATCH, NULL);
    rig_start(rig, peers, 2);
    assert_int_equal(fan->client->progress.matches_begun, 2);
    peer_quit(peers[0]);
    assert_int_equal(fan->client->notice.refusal, REFUSAL_WATCHED_ROOM_CLOSED);
    assert_int_equal(rig->shard->rooms.count, 0);
}

TEST(a_match_takes_spectators_up_to_its_limit_and_its_players_hear_no_less)
{
    struct rig *rig = rig_new("freeze_time=0");
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    rig_start(rig, peers, 2);
    for (int i = 0; i <= MAX_SPECTATORS; i++) {
        assert_int_equal(watch(rig_player(rig, test_text("fan%d", i)), "room"),
                         i < MAX_SPECTATORS ? REFUSAL_NONE : REFUSAL_TOO_MANY_SPECTATORS);
    }

    int snapshots = peers[0]->client->play->prediction.snapshots;
    rig_run(rig, 3000);
    assert_between(peers[0]->client->play->prediction.snapshots - snapshots, 14, 16);
}
