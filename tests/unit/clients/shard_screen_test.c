/* The shard screen in a terminal, against a staged shard. */
#include "room/settings/playlist.h"
#include "tests/support/staged_game.h"

enum {
    DELIBERATE_MS = 3000
};

static struct staged_game *over_ssh(void)
{
    struct staged_game *staged = staged_game_new(REVISION_NEWEST);
    staged->host.host.is_remote = true;
    return staged;
}

TEST(no_run_of_escapes_hangs_up_but_one_by_itself_does)
{
    struct staged_game *staged = over_ssh();
    staged_game_type(staged, "l");
    for (int i = 0; i < 5; i++) {
        staged_game_type(staged, KEY_ESCAPE);
        assert_false(staged->game.app.quitting);
    }

    staged_game_wait(staged, DELIBERATE_MS);
    staged_game_type(staged, KEY_ESCAPE);
    assert_true(staged->game.app.quitting);
}

TEST(an_escape_at_a_notice_asks_before_it_hangs_up)
{
    struct staged_game *staged = over_ssh();
    client_post_notice(staged->client, REFUSAL_NONE, "Your room has closed.", staged->now_ms);
    staged_game_type(staged, KEY_ESCAPE);
    assert_contains(staged_game_screen(staged), "This closes your connection.");
    staged_game_type(staged, "\r");
    assert_true(staged->game.app.quitting);
}

TEST(the_first_releases_key_for_hunt_still_plays_it)
{
    struct staged_game *staged = staged_game_new(REVISION_NEWEST);
    staged_game_type(staged, "q");
    assert_int_equal(staged->requests[MESSAGE_QUICK_PLAY] + staged->requests[MESSAGE_PLAY], 1);
}

TEST(a_playlists_match_goes_by_the_playlists_name)
{
    struct staged_game *staged = staged_game_new(REVISION_NEWEST);
    staged_game_enter_room(staged, 1);
    staged->client->room.playlist = PLAYLIST_HUNT;
    staged_game_wait(staged, 1);
    assert_contains(staged_game_screen(staged), "Room 1: Hunt");
    staged_game_begin_match(staged, false);
    assert_contains(staged_game_screen(staged), "Hunt");
}
