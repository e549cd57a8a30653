/* The list of people and the profile, against staged answers. */
#include "client/ui/reply.h"
#include "tests/support/staged_game.h"

static const struct person_listing crowd[] = {
    {"bob", WHERE_MATCH, "Tanks 1", .can_join = true, .can_watch = true,
     .friendship = FRIENDSHIP_MUTUAL, .party_role = PARTY_LEADER},
    {"Mary Ann", WHERE_LOBBY, "Friday cup", .friendship = FRIENDSHIP_ASKED},
    {"mallory", WHERE_MATCH, "Hunt 2", .is_with_you = true, .can_vote_out = true},
    {"dave", WHERE_MATCH, "dave's room", .can_watch = true},
    {"erin", WHERE_HIDDEN},
    {"troll", WHERE_OFFLINE, .ignored = true},
};

static void answer(struct staged_game *staged, const struct person_listing *rows, int count,
                   int total)
{
    struct message message = {MESSAGE_PEOPLE, .people = {.asked = staged->last_people_question,
                                                         .total = total,
                                                         .online_total = total,
                                                         .rows_count = count,
                                                         .party_role = PARTY_MEMBER}};
    memcpy(message.people.rows, rows, (size_t)count * sizeof *rows);
    staged_game_take(staged, &message);
}

static struct staged_game *open_list(struct staged_game *staged)
{
    staged_game_type(staged, "u");
    answer(staged, crowd, COUNT_OF(crowd), COUNT_OF(crowd));
    return staged;
}

static struct staged_game *at_list(void)
{
    return open_list(staged_game_new(REVISION_NEWEST));
}

/* With the mouse alone. Returns what was said. */
static const char *choose(struct staged_game *staged, const char *name, const char *action)
{
    staged_game_click(staged, name);
    staged_game_click(staged, action);
    return staged->last_said.text;
}

static void answer_profile(struct staged_game *staged, const char *name)
{
    struct message message = {
        MESSAGE_PLAYER,
        .player_profile = {
            .found = true,
            .record =
                {.wins = 31, .frags = 208, .deaths = 97, .rounds = 64, .rating_hundredths = 1720},
            .person = crowd[0],
            .first_seen = 1790000000,
            .favourite_vehicle = "Granite battle tank",
            .ratings_count = 20,
            .matches = {{{{1}}, 1799990000, "conquest", "land", 3, 2, 11, 4},
                        {{{2}}, 1799900000, "standard", "sea", .lacks_replay = true}},
            .matches_count = 2}};
    TEXT_COPY(message.player_profile.record.name, name);
    for (int i = 0; i < message.player_profile.ratings_count; i++) {
        message.player_profile.ratings[i] =
            (struct rating_point){1799000000 + i * 50000, 800 + i * 40 + i % 4 * 90};
    }
    staged_game_take(staged, &message);
}

TEST(the_list_says_who_is_where_and_what_they_are_to_the_player)
{
    const char *screen = staged_game_screen(at_list());
    assert_contains(screen, "bob                  leader, friend playing in Tanks 1");
    assert_contains(screen, "Mary Ann             friend request waiting in Friday cup");
    assert_contains(screen, "troll                ignored        offline");
    assert_contains(screen, "6 online");
}

TEST(the_list_is_refreshed_and_kept_only_while_it_is_open)
{
    struct staged_game *staged = at_list();
    staged_game_wait(staged, 4000);
    assert_int_equal(staged->requests[MESSAGE_ASK_PEOPLE], 3);
    assert_int_equal(staged->requests[MESSAGE_ASK_COMMANDS], 1);

    staged_game_type(staged, "u");
    answer(staged, crowd, 1, 1);
    staged_game_wait(staged, 10000);
    assert_int_equal(staged->requests[MESSAGE_ASK_PEOPLE], 3);
    assert_null(staged->client->lookups.list.answer);
}

TEST(one_key_joins_someone_or_else_watches_them)
{
    struct staged_game *staged = at_list();
    staged_game_type(staged, "j");
    assert_string_equal(staged->last_said.text, "/join \"bob\"");
    staged_game_type(staged, KEY_DOWN_ARROW "j");
    assert_int_equal(staged->requests[MESSAGE_SAY], 1);
    staged_game_type(staged, KEY_DOWN_ARROW KEY_DOWN_ARROW "j");
    assert_string_equal(staged->last_said.text, "/watch \"dave\"");
}

TEST(every_action_can_be_had_without_typing)
{
    struct staged_game *staged = staged_game_new(REVISION_NEWEST);
    staged_game_enter_room(staged, 1);
    open_list(staged);
    assert_string_equal(choose(staged, "Mary Ann", "Accept their"), "/friend \"Mary Ann\"");
    assert_string_equal(choose(staged, "Mary Ann", "Decline"), "/unfriend \"Mary Ann\"");
    assert_string_equal(choose(staged, "erin", "Invite to your room"), "/invite \"erin\"");
    assert_string_equal(choose(staged, "erin", "Invite to your party"), "/party \"erin\"");
    assert_string_equal(choose(staged, "mallory", "Ignore them"), "/ignore \"mallory\"");
    assert_string_equal(choose(staged, "mallory", "Call a vote"), "/votekick \"mallory\"");
    assert_string_equal(choose(staged, "troll", "Stop ignoring"), "/unignore \"troll\"");
    assert_string_equal(choose(staged, "alice", "Hide where"), "/hide");
    assert_string_equal(choose(staged, "alice", "one vehicle"), "/crew");
    assert_string_equal(choose(staged, "alice", "Leave the party"), "/party leave");

    choose(staged, "mallory", "Report them");
    staged_game_click(staged, "Abusive chat");
    assert_string_equal(staged->last_said.text, "/report \"mallory\" Abusive chat");
    choose(staged, "mallory", "Report them");
    staged_game_click(staged, "own words");
    staged_game_type(staged, "rams us\r");
    assert_string_equal(staged->last_said.text, "/report \"mallory\" rams us");

    choose(staged, "Mary Ann", "private message");
    staged_game_type(staged, "hi\r");
    assert_string_equal(staged->last_said.text, "/msg \"Mary Ann\" hi");
}

TEST(only_a_moderator_is_offered_to_kick_and_mute)
{
    struct staged_game *staged = at_list();
    staged_game_click(staged, "mallory");
    assert_lacks(staged_game_screen(staged), "Kick");
    staged_game_type(staged, KEY_ESCAPE);

    staged_game_take(
        staged, &(struct message){MESSAGE_COMMANDS,
                                  .command_list = {.rows = {{"kick"}, {"mute"}}, .rows_count = 2}});
    assert_string_equal(choose(staged, "mallory", "Kick"), "/kick \"mallory\"");
    assert_string_equal(choose(staged, "mallory", "Mute"), "/mute \"mallory\" 1h");
}

TEST(a_key_never_lands_on_someone_who_has_moved_under_the_cursor)
{
    struct staged_game *staged = at_list();
    staged_game_type(staged, KEY_DOWN_ARROW KEY_DOWN_ARROW);
    answer(staged, crowd + 1, 4, 4);
    staged_game_type(staged, "f");
    assert_string_equal(staged->last_said.text, "/friend \"mallory\"");

    staged_game_type(staged, "\r");
    answer(staged, crowd + 3, 2, 2);
    staged_game_click(staged, "Ignore them");
    assert_string_equal(staged->last_said.text, "/ignore \"mallory\"");
    staged_game_type(staged, "f");
    assert_int_equal(staged->requests[MESSAGE_SAY], 2);
}

TEST(pages_turn_and_one_that_has_emptied_gives_way)
{
    struct staged_game *staged = at_list();
    answer(staged, crowd, COUNT_OF(crowd), PEOPLE_PER_PAGE + 1);
    assert_contains(staged_game_screen(staged), "page 1 of 2");
    staged_game_type(staged, KEY_RIGHT_ARROW);
    assert_int_equal(staged->last_people_question.first, PEOPLE_PER_PAGE);

    answer(staged, crowd, 0, PEOPLE_PER_PAGE);
    assert_int_equal(staged->last_people_question.first, 0);
    staged_game_type(staged, "sma\r");
    assert_string_equal(staged->last_people_question.starting, "ma");
}

TEST(the_list_shows_the_shards_answer_but_not_the_rooms_talk)
{
    struct staged_game *staged = at_list();
    staged_game_type(staged, "j");
    staged_game_hear(staged, CHAT_ROOM, "[shard]", "That room is full.");
    staged_game_hear(staged, CHAT_SHARD, "erin", "anyone for tanks?");
    assert_contains(staged_game_screen(staged), "[shard]: That room is full.");
    assert_lacks(staged_game_screen(staged), "anyone for tanks?");
}

TEST(an_answer_that_was_read_on_the_list_does_not_come_up_again_as_that_closes)
{
    struct staged_game *staged = at_list();
    struct reply_view view;
    staged_game_type(staged, "j");
    staged_game_hear(staged, CHAT_ROOM, "[shard]", "That room is full.");
    staged_game_type(staged, KEY_ESCAPE);
    assert_false(app_shows(&staged->game.app, SCREEN_PEOPLE));
    assert_false(reply_describe(&staged->game.app, &view));
}

TEST(the_screen_follows_a_move_that_the_player_never_asked_for)
{
    struct staged_game *staged = at_list();
    staged_game_type(staged, "\r");
    staged_game_enter_room(staged, 1);
    assert_true(app_shows(&staged->game.app, SCREEN_LOBBY));
    assert_int_equal(staged->game.app.dialog.kind, DIALOG_NONE);

    staged_game_begin_match(staged, false);
    staged_game_take(staged, &(struct message){MESSAGE_MATCH_OVER});
    assert_true(app_shows(&staged->game.app, SCREEN_RESULTS));
    staged_game_enter_room(staged, 2);
    assert_true(app_shows(&staged->game.app, SCREEN_LOBBY));

    staged_game_begin_match(staged, false);
    staged_game_type(staged, "u");
    assert_true(app_shows(&staged->game.app, SCREEN_PEOPLE));
    staged_game_take(staged, &(struct message){MESSAGE_LEFT_ROOM});
    assert_true(app_shows(&staged->game.app, SCREEN_SHARD));
}

TEST(a_profile_has_the_totals_and_a_chart_and_plays_the_replays_that_exist)
{
    struct staged_game *staged = at_list();
    staged_game_type(staged, "v");
    answer_profile(staged, "erin");
    assert_contains(staged_game_screen(staged), "Asking the shard");

    answer_profile(staged, "bob");
    const char *screen = staged_game_screen(staged);
    const char *const facts[] = {"Captain", "17.2", "31 of 64", "Granite battle", "18.3", "█"};
    for (int i = 0; i < COUNT_OF(facts); i++) {
        assert_contains(screen, facts[i]);
    }

    staged_game_type(staged, KEY_DOWN_ARROW "\r");
    assert_contains(staged_game_screen(staged), "Its replay is gone");
    assert_int_equal(staged->requests[MESSAGE_ASK_REPLAY], 0);
    staged_game_type(staged, KEY_UP_ARROW "\r");
    assert_int_equal(staged->last_replay_question.id.bytes[0], 1);

    staged_game_type(staged, KEY_ESCAPE);
    assert_contains(staged_game_screen(staged), "▸ bob");
    assert_null(staged->client->lookups.profile);
}

TEST(the_leaderboard_opens_a_profile_and_keeps_its_place)
{
    struct staged_game *staged = staged_game_new(REVISION_NEWEST);
    staged_game_type(staged, "l");
    staged_game_take(
        staged, &(struct message){MESSAGE_LEADERBOARD,
                                  .leaderboard = {.rows = {{"erin"}, {"bob"}}, .rows_count = 2}});
    staged_game_type(staged, KEY_DOWN_ARROW "\r");
    answer_profile(staged, "bob");
    staged_game_type(staged, "j" KEY_ESCAPE);
    assert_string_equal(staged->last_said.text, "/join \"bob\"");
    assert_contains(staged_game_screen(staged), "▸  2 bob");
}

TEST(the_smallest_ascii_terminal_has_room_for_the_list_the_menu_and_the_profile)
{
    struct staged_game *staged = staged_game_new(REVISION_NEWEST);
    canvas_resize(&staged->game.term.canvas, 60, 20);
    staged->game.term.canvas.unicode = false;
    assert_contains(staged_game_screen(open_list(staged)), "playing in Tanks 1");
    staged_game_type(staged, "\r");
    assert_contains(staged_game_screen(staged), "Report them");

    staged_game_type(staged, KEY_ESCAPE);
    staged_game_type(staged, "v");
    answer_profile(staged, "bob");
    const char *screen = staged_game_screen(staged);
    assert_contains(screen, "land conquest");
    for (const char *at = screen; *at != '\0'; at++) {
        assert_true((unsigned char)*at < 0x80);
    }
}

TEST(a_first_release_shard_is_asked_nothing_new_and_nothing_new_is_offered)
{
    struct staged_game *staged = staged_game_new(REVISION_FIRST_RELEASE);
    assert_lacks(staged_game_screen(staged), "People");
    staged_game_type(staged, "uv/");
    assert_true(app_shows(&staged->game.app, SCREEN_SHARD));

    staged_game_enter_room(staged, 1);
    staged_game_type(staged, "\rhello b\t\r");
    assert_string_equal(staged->last_said.text, "hello bob ");
    staged_game_begin_match(staged, false);
    staged_game_type(staged, KEY_ESCAPE);
    assert_lacks(staged_game_screen(staged), "People");

    social_join(staged->client, "bob", staged->now_ms);
    assert_contains(staged->client->notice.text, "too old");
    for (int type = MESSAGE_ASK_PEOPLE; type <= MESSAGE_ASK_COMMANDS; type++) {
        assert_int_equal(staged->requests[type], 0);
    }
    assert_int_equal(staged->requests[MESSAGE_SAY], 1);
}

TEST(a_program_is_labelled_in_the_list_but_not_in_commands)
{
    struct staged_game *staged = staged_game_new(REVISION_NEWEST);
    staged_game_type(staged, "u");
    answer(staged, &(struct person_listing){"hal", WHERE_SHARD_SCREEN, .program = true}, 1, 1);
    assert_string_equal(choose(staged, "prog:hal", "Ignore"), "/ignore \"hal\"");
}

TEST(one_key_turns_between_the_leaderboards_of_people_and_of_programs)
{
    struct staged_game *staged = staged_game_new(REVISION_NEWEST);
    staged_game_type(staged, "l");
    assert_contains(staged_game_screen(staged), "Programs");
    staged_game_type(staged, "p");
    staged_game_take(staged, &(struct message){MESSAGE_LEADERBOARD,
                                               .leaderboard = {.rows_count = 1,
                                                               .rows = {{"hal", .program = true}},
                                                               .programs = true}});
    assert_contains(staged_game_screen(staged), "prog:hal");
    assert_contains(staged_game_screen(staged), "People");

    staged_game_type(staged, "p");
    assert_int_equal(staged->requests[MESSAGE_ASK_LEADERBOARD], 3);
}
