/* Finding each other on one shard: the list, private lines, friends, ignoring and profiles. */
#include "client/session/social.h"
#include "tests/support/admin.h"
#include "tests/support/chat.h"

static const char *room_of(const struct peer *peer)
{
    const struct room *room = player_own_room(peer_player(peer));
    return room != NULL ? room->name : "";
}

static struct peer *guest(struct rig *rig, const char *name)
{
    rig_set(rig, "claim_names=false");
    return rig_player(rig, name);
}

TEST(a_private_line_reaches_one_player_wherever_they_are_and_is_never_stored)
{
    struct rig *rig = rig_open("", 1, test_path("shard.db"));
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    rig_start(rig, peers, 2);
    struct peer *ann = rig_player(rig, "ann");
    assert_contains(peer_type(ann, "/r hello"), "Nobody has written");
    peer_type(ann, "/msg p0 xylophone");
    assert_string_equal(peer_chat(peers[0]), "ann: xylophone\n");
    assert_string_equal(peer_chat(peers[1]), "");

    peer_type(peers[0], "/r back to you");
    assert_contains(peer_chat(ann), "p0: back to you");
    peer_quit(ann);
    assert_contains(peer_type(peers[0], "/r still there?"), "ann is not online");
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM report_lines"), 0);
    rig_close(rig);
}

TEST(one_who_comes_late_sees_where_another_is_and_joins_or_watches)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    struct peer *late = rig_player(rig, "late");
    const char *who = peer_type(late, "/who");
    assert_contains(who, "You and 2 others are online.");
    assert_contains(who, "Waiting in room: p0, p1\n");
    assert_contains(peer_type(late, "/watch p1"), "no match to watch yet");
    assert_true(peer_sees(late, "p1").can_join);
    peer_type(late, "/join p1");
    assert_string_equal(room_of(late), "room");

    peer_ask(late, MESSAGE_LEAVE_ROOM, NULL);
    rig_start(rig, peers, 2);
    struct person_listing row = peer_sees(late, "p1");
    assert_int_equal(row.whereabouts, WHERE_MATCH);
    assert_true(row.can_watch && !row.can_join);
    assert_contains(peer_type(late, "/join p1"), "you are watching");
    assert_int_equal(late->client->location, AT_WATCHING);
}

TEST(an_owner_is_not_led_away_from_a_room_that_would_close_on_others)
{
    struct rig *rig = rig_new("");
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    peer_create(rig_player(rig, "ann"), "den");
    assert_contains(peer_type(peers[0], "/join ann"), "would close on the others");
    peer_type(peers[1], "/join ann");
    peer_type(peers[0], "/join ann");
    assert_string_equal(room_of(peers[0]), "den");
}

TEST(an_invitation_opens_a_password_to_its_guest_alone_and_for_a_while)
{
    struct rig *rig = rig_new("idle_seconds=0");
    struct peer *ann = rig_player(rig, "ann");
    struct peer *bob = rig_player(rig, "bob");
    struct peer *cat = rig_player(rig, "cat");
    peer_create(ann, "den");
    peer_ask(ann, MESSAGE_SET_PASSWORD, &(struct set_password){"sesame"});
    assert_contains(peer_type(bob, "/join ann"), "has a password");

    peer_type(ann, "/invite bob");
    assert_contains(peer_type(cat, "/join ann"), "has a password");
    peer_type(bob, "/yes");
    assert_string_equal(room_of(bob), "den");

    peer_type(ann, "/invite cat");
    rig_run(rig, PASS_LASTS_MS);
    assert_contains(peer_type(cat, "/yes"), "no vote or invitation");
    assert_contains(peer_type(cat, "/join ann"), "has a password");
}

TEST(friends_need_both_to_agree_and_hear_when_the_other_arrives)
{
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    struct peer *bob = rig_player(rig, "bob");
    peer_quit(bob);
    assert_contains(peer_type(ann, "/friend bob"), "You have asked bob");
    assert_contains(peer_type(ann, "/friends"), "Yet to answer you: bob");

    peer_log_in(bob);
    rig_run(rig, MS_PER_S);
    assert_contains(peer_chat(bob), "ann asks to be your friend");
    assert_lacks(peer_chat(ann), "arrived");
    assert_contains(peer_type(bob, "/friend ann"), "friends now");

    peer_quit(bob);
    peer_log_in(bob);
    rig_run(rig, MS_PER_S);
    assert_contains(peer_chat(ann), "Your friend bob has arrived");
    assert_contains(peer_chat(bob), "Friends online: ann");

    peer_type(bob, "/unfriend ann");
    assert_contains(peer_type(ann, "/friends"), "is empty");
}

TEST(a_name_that_no_key_has_claimed_has_no_friends)
{
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    struct peer *anyone = guest(rig, "anyone");
    assert_contains(peer_type(ann, "/friend anyone"), "No key has claimed");
    assert_contains(peer_type(anyone, "/friend ann"), "you need a name that your key has claimed");
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM relations"), 0);
}

TEST(the_list_has_friends_first_and_shows_only_them_where_a_hidden_player_is)
{
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    struct peer *bob = rig_player(rig, "bob");
    struct peer *zed = rig_player(rig, "zed");
    peers_befriend(ann, zed);
    peer_type(zed, "/hide");
    peer_quit(zed);
    peer_log_in(zed);
    peer_create(zed, "den");

    assert_contains(peer_type(ann, "/who"), "Waiting in den: zed\n");
    assert_contains(peer_type(bob, "/who"), "Somewhere: zed\n");
    assert_string_equal(peer_sees(bob, "zed").room, "");
    assert_contains(peer_type(bob, "/join zed"), "only their friends");
    assert_string_equal(bob->client->shard_screen.rooms[0].owner, "(hidden)");

    peer_type(zed, "/hide");
    assert_string_equal(peer_sees(bob, "zed").room, "den");
}

TEST(ignoring_is_kept_stops_everything_and_looks_like_silence_to_the_other)
{
    static const char *const commands[][2] = {
        {"/msg", " psst"}, {"/invite", ""}, {"/party", ""}, {"/friend", ""}};
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    struct peer *bob = rig_player(rig, "bob");
    struct peer *pest = rig_player(rig, "pest");
    peer_type(ann, "/ignore pest");
    peer_log_in(ann);
    rig_upgrade(rig, 0);
    peer_create(pest, "den");
    peer_join(ann, "den");
    peer_join(bob, "den");
    peer_type(pest, "hello");
    assert_lacks(peer_chat(ann), "hello");
    peer_ask(ann, MESSAGE_LEAVE_ROOM, NULL);
    peer_ask(bob, MESSAGE_LEAVE_ROOM, NULL);

    for (int i = 0; i < COUNT_OF(commands); i++) {
        size_t heard = strlen(peer_chat(bob));
        const char *to_ann = test_text("%s ann%s", commands[i][0], commands[i][1]);
        const char *to_bob = test_text("%s bob%s", commands[i][0], commands[i][1]);
        assert_int_equal(strlen(peer_type(pest, to_ann)), strlen(peer_type(pest, to_bob)));
        assert_true(strlen(peer_chat(bob)) > heard);
    }
    assert_string_equal(peer_chat(ann), "");
    assert_null(prompts_first(&ann->client->prompts));

    peer_type(ann, "/unignore pest");
    peer_type(pest, "/msg ann sorry");
    assert_contains(peer_chat(ann), "pest: sorry");
}

TEST(a_muted_player_reaches_nobody_by_any_command_but_can_still_report)
{
    static const char *const lines[] = {"/msg bob hi", "/r hi",       "/invite bob",
                                        "/party bob",  "/friend bob", "/p hi"};
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    struct peer *bob = rig_player(rig, "bob");
    peer_type(bob, "/msg ann hello");
    assert_done(rig, "mute ann");
    const char *before = peer_chat(bob);
    for (int i = 0; i < COUNT_OF(lines); i++) {
        assert_string_equal(peer_type(ann, lines[i]), refusal_text(REFUSAL_MUTED));
    }
    assert_string_equal(peer_chat(bob), before);
    assert_contains(peer_type(ann, "/report bob rude"), "with the moderators");
}

TEST(spectators_reach_the_players_only_where_sight_is_not_limited)
{
    for (int limited = 0; limited <= 1; limited++) {
        struct rig *rig = rig_open("", 1, test_path(test_text("%d.db", limited)));
        struct peer *peers[2];
        rig_gather(rig, peers, 2);
        peer_type(peers[0], limited ? "/set large_ocean yes" : "/set rounds 5");
        peer_type(peers[0], "/set watchable yes");
        rig_start(rig, peers, 2);
        struct peer *fan = rig_player(rig, "fan");
        struct peer *other = rig_player(rig, "other");
        peer_type(fan, "/watch p1");
        peer_type(other, "/watch p1");

        peer_type(fan, "behind you");
        peer_type(fan, "/msg p1 to the north");
        assert_contains(peer_chat(other), "behind you");
        assert_int_equal(strstr(peer_chat(peers[1]), "behind you") == NULL, limited);
        assert_int_equal(strstr(peer_chat(peers[1]), "north") == NULL, limited);
        rig_close(rig);
    }
}

TEST(a_profile_has_ratings_a_favourite_vehicle_and_matches_with_replays)
{
    struct rig *rig = rig_open("rounds=2 time_per_round=20", 1, test_path("shard.db"));
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    rig_start(rig, peers, 2);
    rig_sink(peers[0], peers[1]);
    RUN_UNTIL(rig, peers[0]->client->progress.rounds_saved == 1)

    struct peer *fan = rig_player(rig, "fan");
    const struct lookups *lookups = &fan->client->lookups;
    social_ask_player(fan->client, "P0");
    RUN_UNTIL(rig, lookups->profile != NULL)
    assert_int_equal(lookups->profile->record.wins, 1);
    assert_int_equal(lookups->profile->person.whereabouts, WHERE_MATCH);
    assert_int_equal(lookups->profile->ratings_count, 1);
    assert_int_equal(lookups->profile->ratings[0].rating_hundredths,
                     lookups->profile->record.rating_hundredths);
    const struct ruleset *rules = fan->client->rules;
    assert_string_equal(lookups->profile->favourite_vehicle,
                        rules->presets[rules->classic_preset].name);
    assert_true(lookups->profile->matches[0].lacks_replay);

    RUN_UNTIL(rig, rig->shard->rooms.match_count == 0)
    rig_run(rig, MS_PER_S);
    social_ask_player(fan->client, "p0");
    RUN_UNTIL(rig, !lookups->profile->matches[0].lacks_replay)
    social_ask_player(fan->client, "nobody");
    RUN_UNTIL(rig, !lookups->profile->found)
    rig_close(rig);
}

TEST(friends_and_the_ignored_have_a_limit)
{
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    rig_player(rig, "bob");
    rig_sql(rig, "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 400)"
                 " INSERT INTO players (name, folded, skeleton, first_seen, last_seen)"
                 " SELECT 'old' || i, 'old' || i, 'old' || i, 0, 0 FROM n");
    rig_sql(rig, "INSERT INTO relations SELECT 1, id, iif(id % 2, 'friend', 'ignore'), 0"
                 " FROM players WHERE id > 2");
    peer_log_in(ann);
    assert_contains(peer_type(ann, "/friend bob"), "as many friends as you may");
    assert_contains(peer_type(ann, "/ignore bob"), "as many as you may");
    assert_contains(peer_type(ann, "/friends"), "and 164 more");
    rig_upgrade(rig, 0);
    assert_int_equal(peer_player(ann)->company.circle.count, 400);
}
