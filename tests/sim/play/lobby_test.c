/* The shard screen, rooms, their owners, quick play and chat. */
#include "base/clock.h"
#include "room/sim/mode.h"
#include "tests/support/peer.h"

static enum refusal start(struct peer *peer, bool force)
{
    return peer_ask(peer, MESSAGE_START_MATCH, &(struct start_match){force});
}

static enum refusal change(struct peer *peer, struct room_settings settings)
{
    return peer_ask(peer, MESSAGE_CHANGE_SETTINGS, &(struct change_settings){settings});
}

static const char *last_chat(const struct peer *peer)
{
    const struct chat *chat = &peer->client->chat;
    return chat->count > 0 ? chat->lines[chat->count - 1]->text : "";
}

TEST(the_room_list_keeps_itself_current_and_drops_a_room_that_starts)
{
    struct rig *rig = rig_new("");
    struct peer *watcher = rig_player(rig, "watcher");
    const struct shard_screen *hall = &watcher->client->shard_screen;
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    assert_int_equal(hall->rooms_count, 1);
    assert_string_equal(hall->rooms[0].name, "room");
    assert_string_equal(hall->rooms[0].owner, "p0");
    assert_true(hall->rooms[0].seats_taken == 2 && hall->rooms[0].seats == 6 &&
                hall->online_total == 3);

    rig_start(rig, peers, 2);
    assert_int_equal(hall->rooms_count, 0);
    assert_int_equal(peer_join(watcher, "room"), REFUSAL_ROOM_RUNNING);
}

TEST(a_long_room_list_comes_in_pages)
{
    struct rig *rig = rig_new("");
    for (int i = 0; i < ROOMS_PER_PAGE + 2; i++) {
        peer_create(rig_player(rig, test_text("p%d", i)), test_text("room %d", i));
    }

    struct peer *peer = rig_player(rig, "reader");
    peer_ask(peer, MESSAGE_BROWSE, &(struct browse){ROOMS_PER_PAGE});
    assert_int_equal(peer->client->shard_screen.room_total, ROOMS_PER_PAGE + 2);
    assert_int_equal(peer->client->shard_screen.rooms_count, 2);
    assert_string_equal(peer->client->shard_screen.rooms[1].name,
                        test_text("room %d", ROOMS_PER_PAGE + 1));
}

TEST(creating_and_joining_are_refused_each_for_its_own_reason)
{
    struct rig *rig = rig_new("max_rooms=2");
    struct peer *owner = rig_player(rig, "owner");
    struct peer *other = rig_player(rig, "other");
    assert_int_equal(peer_create(owner, "Café =1 '%s' ../"), REFUSAL_NONE);
    assert_string_equal(owner->client->room.name, "Café =1 '%s' ../");
    assert_int_equal(peer_create(owner, "second"), REFUSAL_ALREADY_IN_ROOM);
    assert_int_equal(peer_create(other, " CAFÉ =1 '%S' ../"), REFUSAL_ROOM_NAME_TAKEN);
    assert_int_equal(peer_create(other, "  "), REFUSAL_ROOM_NAME_INVALID);
    assert_int_equal(peer_create(other, test_text("%041d", 0)), REFUSAL_ROOM_NAME_INVALID);
    assert_int_equal(peer_join(other, "nowhere"), REFUSAL_NO_SUCH_ROOM);
    assert_int_equal(start(other, false), REFUSAL_NOT_IN_ROOM);
    assert_int_equal(peer_ask(other, MESSAGE_CREATE_ROOM,
                              &(struct create_room){.name = "big",
                                                    .settings = {.size = 7, .time_per_round = 9}}),
                     REFUSAL_BAD_SETTINGS);

    assert_int_equal(peer_create(other, "second"), REFUSAL_NONE);
    assert_int_equal(peer_create(rig_player(rig, "third"), "third"), REFUSAL_TOO_MANY_ROOMS);
}

TEST(opening_rooms_too_quickly_is_refused)
{
    struct rig *rig = rig_new("");
    struct peer *peer = rig_player(rig, "alice");
    int opened = 0;
    for (; peer_create(peer, "room") == REFUSAL_NONE && opened < 100; opened++) {
        peer_ask(peer, MESSAGE_LEAVE_ROOM, NULL);
    }
    assert_int_equal(peer->client->notice.refusal, REFUSAL_ROOMS_TOO_FAST);
    assert_between(opened, rate_player_rooms.burst, 3 * rate_player_rooms.burst);
}

TEST(of_two_who_take_the_last_seat_in_the_same_instant_one_gets_it_and_the_other_is_told)
{
    struct rig *rig = rig_new("room_size=2");
    struct peer *owner;
    rig_gather(rig, &owner, 1);
    struct client *first = rig_player(rig, "first")->client;
    struct client *second = rig_player(rig, "second")->client;
    client_join_room(first, "room", "");
    client_join_room(second, "room", "");
    rig_run(rig, 200);

    assert_int_equal(client_own_member(first)->point, 1);
    assert_int_equal(second->location, AT_SHARD_SCREEN);
    assert_int_equal(second->notice.refusal, REFUSAL_ROOM_FULL);
}

TEST(only_the_owner_changes_settings_adds_bots_removes_starts_or_ends)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    assert_int_equal(change(peers[1], peers[1]->client->room.settings), REFUSAL_NOT_OWNER);
    assert_int_equal(peer_ask(peers[1], MESSAGE_ADD_BOT, &(struct add_bot){0}), REFUSAL_NOT_OWNER);
    assert_int_equal(peer_ask(peers[1], MESSAGE_REMOVE_MEMBER,
                              &(struct remove_member){peers[0]->client->welcome.player_id}),
                     REFUSAL_NOT_OWNER);
    assert_int_equal(start(peers[1], true), REFUSAL_NOT_OWNER);
    assert_int_equal(peer_ask(peers[0], MESSAGE_END_MATCH, NULL), REFUSAL_NOT_RUNNING);

    rig_start(rig, peers, 2);
    assert_int_equal(peer_ask(peers[1], MESSAGE_END_MATCH, NULL), REFUSAL_NOT_OWNER);
    assert_int_equal(peer_ask(peers[0], MESSAGE_ADD_BOT, &(struct add_bot){0}),
                     REFUSAL_ROOM_RUNNING);
    assert_int_equal(peer_ask(peers[0], MESSAGE_END_MATCH, NULL), REFUSAL_NONE);
    assert_int_equal(peers[1]->client->location, AT_LOBBY);
}

TEST(new_settings_reach_everyone_clear_ready_marks_and_must_fit_those_present)
{
    struct rig *rig = rig_new("");
    struct peer *peers[3];
    rig_gather(rig, peers, 3);
    peer_ask(peers[2], MESSAGE_SET_READY, &(struct set_ready){true});
    struct room_settings settings = peers[0]->client->room.settings;
    settings.size = 2;
    assert_int_equal(change(peers[0], settings), REFUSAL_ROOM_TOO_SMALL);
    assert_true(client_own_member(peers[2]->client)->ready);

    peer_quit(peers[1]);
    assert_int_equal(change(peers[0], settings), REFUSAL_NONE);
    assert_int_equal(peers[2]->client->room.settings.size, 2);
    assert_int_equal(client_own_member(peers[2]->client)->point, 1);
    assert_false(client_own_member(peers[2]->client)->ready);
}

TEST(bots_are_labelled_take_seats_and_can_be_removed_like_players)
{
    struct rig *rig = rig_new("room_size=3");
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    const struct room_view *room = &peers[0]->client->room;
    assert_int_equal(peer_ask(peers[0], MESSAGE_ADD_BOT, &(struct add_bot){3}),
                     REFUSAL_BAD_SETTINGS);
    assert_int_equal(peer_ask(peers[0], MESSAGE_ADD_BOT, &(struct add_bot){2}), REFUSAL_NONE);
    assert_int_equal(peer_ask(peers[0], MESSAGE_ADD_BOT, &(struct add_bot){2}), REFUSAL_ROOM_FULL);
    assert_true(room->members[2].bot);
    assert_contains(room->members[2].name, "bot:");

    peer_ask(peers[0], MESSAGE_REMOVE_MEMBER, &(struct remove_member){room->members[2].id});
    peer_ask(peers[0], MESSAGE_REMOVE_MEMBER, &(struct remove_member){room->members[1].id});
    assert_int_equal(room->members_count, 1);
    assert_int_equal(peers[1]->client->notice.refusal, REFUSAL_REMOVED);
    assert_int_equal(peer_ask(peers[0], MESSAGE_REMOVE_MEMBER, &(struct remove_member){12345}),
                     REFUSAL_NO_SUCH_MEMBER);
}

TEST(the_owner_starts_when_all_are_ready_or_forces_it_after_a_countdown)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    assert_int_equal(start(peers[0], false), REFUSAL_NOT_ALL_READY);
    assert_int_equal(start(peers[0], true), REFUSAL_NONE);
    assert_between(peers[1]->client->room_starts_ms - rig->now_ms, 2000, FORCED_START_MS);
    assert_int_equal(peers[1]->client->location, AT_LOBBY);
    rig_run(rig, FORCED_START_MS);
    assert_int_equal(peers[1]->client->location, AT_MATCH);

    peer_ask(peers[0], MESSAGE_END_MATCH, NULL);
    peer_ask(peers[1], MESSAGE_SET_READY, &(struct set_ready){true});
    assert_int_equal(start(peers[0], false), REFUSAL_NONE);
    assert_int_equal(peers[1]->client->progress.matches_begun, 2);
}

TEST(when_the_owner_leaves_the_room_closes_with_the_reason)
{
    for (int running = 0; running <= 1; running++) {
        struct rig *rig = rig_open("", 1, ":memory:");
        struct peer *peers[2];
        rig_gather(rig, peers, 2);
        if (running) {
            rig_start(rig, peers, 2);
        }
        peer_quit(peers[0]);
        assert_int_equal(peers[1]->client->location, AT_SHARD_SCREEN);
        assert_contains(peers[1]->client->notice.text, "owner left");
        assert_int_equal(rig->shard->rooms.count, 0);
        assert_int_equal(peer_create(peers[1], "room"), REFUSAL_NONE);
        rig_close(rig);
    }
}

TEST(a_room_can_be_set_to_pass_to_the_longest_present_person)
{
    struct rig *rig = rig_new("");
    struct peer *peers[3];
    rig_gather(rig, peers, 3);
    struct room_settings settings = peers[0]->client->room.settings;
    settings.pass_on = true;
    change(peers[0], settings);
    peer_ask(peers[0], MESSAGE_ADD_BOT, &(struct add_bot){0});
    peer_quit(peers[0]);
    assert_true(client_owns_room(peers[1]->client));

    peer_quit(peers[1]);
    peer_quit(peers[2]);
    assert_int_equal(rig->shard->rooms.count, 0);
}

TEST(leaving_at_any_moment_of_a_start_or_an_end_leaves_nothing_stuck)
{
    for (int delay_ms = 0; delay_ms < 1200; delay_ms += delay_ms < 80 || delay_ms > 980 ? 7 : 300) {
        struct rig *rig =
            rig_open("rounds=1 time_per_round=1 freeze_time=0", (uint64_t)delay_ms, ":memory:");
        struct peer *peers[3];
        rig_gather(rig, peers, 3);
        struct room_settings settings = peers[0]->client->room.settings;
        settings.mode = MODE_DEATHMATCH;
        change(peers[0], settings);
        for (int i = 1; i < 3; i++) {
            peer_ask(peers[i], MESSAGE_SET_READY, &(struct set_ready){true});
        }

        client_request(peers[0]->client, MESSAGE_START_MATCH, &(struct start_match){false});
        rig_run(rig, delay_ms);
        client_request(peers[1]->client, MESSAGE_LEAVE_ROOM, NULL);
        client_close(peers[2]->client, FAREWELL_LEAVING, &peers[2]->up.sink);
        rig_run(rig, 2000);

        assert_int_equal(peers[0]->client->location, AT_LOBBY);
        assert_int_equal(peers[0]->client->room.members_count, 1);
        assert_int_equal(peer_join(peers[1], "room"), REFUSAL_NONE);
        rig_start(rig, peers, 2);
        rig_close(rig);
    }
}

TEST(quick_play_starts_after_its_wait_with_bots_in_the_empty_places)
{
    struct rig *rig = rig_new("");
    struct peer *peers[] = {rig_player(rig, "alice"), rig_player(rig, "bob")};
    int64_t asked_ms = rig->now_ms;
    peer_ask(peers[0], MESSAGE_QUICK_PLAY, NULL);
    peer_ask(peers[1], MESSAGE_QUICK_PLAY, NULL);
    assert_true(peers[1]->client->room.owner == 0 && peers[1]->client->room.members_count == 2);
    assert_int_equal(start(peers[0], true), REFUSAL_NOT_OWNER);

    RUN_UNTIL(rig, peers[1]->client->location == AT_MATCH)
    assert_between(rig->now_ms - asked_ms, 5000, 5100);
    assert_int_equal(peers[1]->client->play->settings.mode, MODE_STANDARD);
    assert_int_equal(match_bot_count(TAILQ_FIRST(&rig->shard->rooms.all)->match), 4);

    peer_quit(peers[0]);
    peer_quit(peers[1]);
    assert_int_equal(rig->shard->rooms.count, 0);
}

TEST(a_newcomer_to_running_quick_play_replaces_a_bot_and_a_bot_replaces_one_who_left)
{
    struct rig *rig = rig_new("quick_wait=0 time_per_round=2 room_size=3 rounds=0");
    struct peer *alice = rig_player(rig, "alice");
    struct peer *bob = rig_player(rig, "bob");
    peer_ask(alice, MESSAGE_QUICK_PLAY, NULL);
    peer_ask(bob, MESSAGE_QUICK_PLAY, NULL);
    assert_int_equal(bob->client->location, AT_MATCH);

    struct prediction *prediction = &bob->client->play->prediction;
    const struct match *match = TAILQ_FIRST(&rig->shard->rooms.all)->match;
    prediction_update(prediction, rig->now_ms);
    assert_int_equal(prediction->confirmed->round, 1);
    assert_int_equal(prediction_own_vehicle(prediction, NULL)->state, VEHICLE_ALIVE);
    assert_int_equal(match_bot_count(match), 1);

    peer_quit(alice);
    RUN_UNTIL(rig, prediction->confirmed->round == 2)
    assert_int_equal(match_bot_count(match), 2);
}

TEST(quick_play_goes_on_to_another_match_and_a_full_room_sends_newcomers_to_a_new_one)
{
    struct rig *rig = rig_new("quick_wait=1 time_per_round=1 room_size=2 rounds=1");
    struct peer *peers[] = {rig_player(rig, "a"), rig_player(rig, "b"), rig_player(rig, "c")};
    for (int i = 0; i < 3; i++) {
        peer_ask(peers[i], MESSAGE_QUICK_PLAY, NULL);
    }
    assert_int_equal(rig->shard->rooms.count, 2);
    RUN_UNTIL(rig, peers[0]->client->progress.matches_begun == 2)
}

TEST(chat_reaches_its_own_room_with_sender_and_time_and_newcomers_get_the_history)
{
    struct rig *rig = rig_new("");
    struct peer *outsider = rig_player(rig, "outsider");
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    peer_say(peers[1], "  héllo %s 日本  ");
    peer_say(outsider, "anyone?");
    assert_string_equal(last_chat(peers[0]), "héllo %s 日本");
    assert_string_equal(peers[0]->client->chat.lines[0]->sender, "p1");
    assert_between(context_wall_s(&rig->shard->context) - peers[0]->client->chat.lines[0]->time, 0,
                   1);
    assert_int_equal(outsider->client->chat.count, 1);

    struct peer *late = rig_player(rig, "late");
    rig_run(rig, 200);
    assert_string_equal(last_chat(late), "anyone?");
    peer_join(late, "room");
    assert_int_equal(late->client->chat.count, 1);
    assert_string_equal(last_chat(late), "héllo %s 日本");

    rig_start(rig, peers, 2);
    peer_say(peers[0], "in the match");
    assert_string_equal(last_chat(peers[1]), "in the match");
}

TEST(players_delete_only_their_own_messages)
{
    struct rig *rig = rig_new("");
    struct peer *alice = rig_player(rig, "alice");
    struct peer *bob = rig_player(rig, "bob");
    peer_say(alice, "oops");
    struct unsay unsay = {bob->client->chat.lines[0]->id};
    assert_int_equal(peer_ask(bob, MESSAGE_UNSAY, &unsay), REFUSAL_NOT_YOUR_LINE);
    assert_int_equal(peer_ask(alice, MESSAGE_UNSAY, &unsay), REFUSAL_NONE);
    assert_int_equal(bob->client->chat.count, 0);

    struct peer *late = rig_player(rig, "late");
    rig_run(rig, 200);
    assert_int_equal(late->client->chat.count, 0);
}

TEST(chat_is_limited_in_rate_and_in_history)
{
    struct rig *rig = rig_new("");
    struct peer *peer;
    rig_gather(rig, &peer, 1);
    for (int i = 0; i < 20; i++) {
        client_say(peer->client, CHAT_ROOM, "spam");
    }
    rig_run(rig, 100);
    assert_int_equal(peer->client->chat.count, rate_player_chat.burst);
    assert_int_equal(peer->client->notice.refusal, REFUSAL_CHAT_TOO_FAST);

    for (int i = 0; i < 2 * CHAT_HISTORY; i++) {
        rig_run(rig, MS_PER_S);
        assert_int_equal(peer_say(peer, "calm"), REFUSAL_NONE);
    }
    assert_int_equal(TAILQ_FIRST(&rig->shard->rooms.all)->chat.count, CHAT_HISTORY);
}

TEST(a_member_who_has_fallen_behind_costs_the_others_no_traffic)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    peers[1]->down.faults.loss = 100 * 100;
    for (int i = 0; i < 8; i++) {
        peer_say(peers[0], test_text("%0600d", i));
    }
    peer_ask(peers[0], MESSAGE_ADD_BOT, &(struct add_bot){0});

    int64_t received = peers[0]->client->connection.channel.received;
    rig_run(rig, 4000);
    assert_int_equal(peers[0]->client->connection.channel.received, received);
    peers[1]->down.faults.loss = 0;
    RUN_UNTIL(rig, peers[1]->client->room.members_count == 3)
}

TEST(starting_matches_too_quickly_is_refused)
{
    struct peer *owner;
    struct rig *rig = rig_new("");
    rig_gather(rig, &owner, 1);

    int starts = 0;
    for (; peer_ask(owner, MESSAGE_START_MATCH, &(struct start_match){0}) == REFUSAL_NONE &&
           starts < 100;
         starts++) {
        peer_ask(owner, MESSAGE_END_MATCH, NULL);
    }
    assert_int_equal(owner->client->notice.refusal, REFUSAL_STARTS_TOO_FAST);
    assert_in_range(starts, 12, 16);
}
