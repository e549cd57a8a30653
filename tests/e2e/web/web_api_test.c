/* hulldown-web's JSON, and what it keeps to itself. */
#include <signal.h>

#include "base/file.h"
#include "tests/support/pty.h"
#include "tests/support/web.h"

static struct pty *open_terminal(const struct shardd *shardd, const char *name,
                                 const char *const *flags)
{
    return pty_start(80, 24, args_join(ARGS("hulldown", shardd->address, "--name", name), flags));
}

/* Match 1 is over, and was played by ann and by ghost, who hides. Both are still in its room. */
static struct shardd *shard_with_a_match(void)
{
    struct shardd *shardd = shardd_start(ARGS("--set", "quick_wait=600"));
    shardctl_json(shardd,
                  ARGS("open_room", "Cup", "rounds=1", "time_per_round=1", "freeze_time=0"));

    struct pty *ghost = open_terminal(shardd, "ghost", ARGS("--room", "Cup"));
    struct pty *ann = open_terminal(shardd, "ann", ARGS("--room", "Cup"));
    WAIT_UNTIL(pty_shows(ghost, "ann") && pty_shows(ann, "ghost"))
    pty_type(ghost, "\r/hide\r");
    WAIT_UNTIL(strcmp(shardd_sql(shardd, "SELECT mark FROM player_marks"), "hidden") == 0)

    shardctl_json(shardd, ARGS("start_match", "Cup"));
    WAIT_UNTIL(pty_shows(ann, "Saved"))
    return shardd;
}

static void assert_has_keys_of(const json_t *ours, json_t *theirs, const char *private_keys)
{
    const char *key;
    const json_t *value;
    assert_true(json_object_size(theirs) > 0);
    json_object_foreach (theirs, key, value) {
        bool is_private = strstr(private_keys, test_text(" %s ", key)) != NULL;
        if (is_private == (json_object_get(ours, key) != NULL)) {
            fail_msg("%s is %s", key, is_private ? "shown" : "missing");
        }
    }
}

static json_t *first_of(const json_t *rows)
{
    return json_array_get(rows, 0);
}

TEST(the_api_has_shardctls_keys_less_the_private_ones_and_no_player_who_hides)
{
    struct shardd *shardd = shard_with_a_match();
    const struct website *web = website_start(shardd, NULL);

    assert_has_keys_of(website_json(web, "/api/status"), shardctl_json(shardd, ARGS("status")),
                       " pid unsaved_rounds database redis unshared_changes files ");
    assert_has_keys_of(first_of(website_json(web, "/api/rooms")),
                       first_of(shardctl_json(shardd, ARGS("rooms"))), " roster starts ");
    assert_has_keys_of(first_of(website_json(web, "/api/top")),
                       first_of(shardctl_json(shardd, ARGS("top"))), "");
    assert_has_keys_of(website_json(web, "/api/players/ANN"),
                       shardctl_json(shardd, ARGS("stats", "ann")), "");
    assert_has_keys_of(first_of(website_json(web, "/api/matches/1")),
                       first_of(shardctl_json(shardd, ARGS("match", "1"))), "");
    assert_true(json_equal(json_object_get(website_json(web, "/api/war"), "regions"),
                           json_object_get(shardctl_json(shardd, ARGS("war")), "regions")));
    assert_int_equal(json_int_at(website_json(web, "/api/status"), "players"), 2);
    assert_int_equal(json_array_size(website_json(web, "/api/matches/1")), 2);

    static const char *const paths[] = {
        "/api/status",      "/api/rooms",     "/api/top", "/api/top?period=day",
        "/api/players/ann", "/api/matches/1", "/api/war"};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        const char *body = website_get(web, paths[i]).body;
        assert_lacks(body, "ghost");
        assert_lacks(body, "127.0.0.1");
        assert_lacks(body, shardd->data);
    }

    static const char *const missing[] = {
        "/api/players/ghost", "/api/players/nobody", "/api/players/", "/api/matches/2",
        "/api/matches/1x",    "/api/matches/-1",     "/replays/2",    "/api/nothing"};
    for (int i = 0; i < COUNT_OF(missing); i++) {
        assert_int_equal(website_get(web, missing[i]).status, 404);
    }
    assert_int_equal(website_get(web, "/api/top?by=luck").status, 400);
    assert_int_equal(website_get(web, "/api/top?rows=101").status, 400);
}

TEST(a_downloaded_replay_verifies_without_the_name_of_one_who_hides)
{
    const struct website *web = website_start(shard_with_a_match(), NULL);
    const char *path = test_path("got.replay");
    const char *const *download =
        ARGS("curl", "--silent", "--noproxy", "*", "-o", path, test_text("%s/replays/1", web->url));
    WAIT_UNTIL(process_run(download)->status == 0 &&
               process_run(ARGS("hulldown", "--replay", path, "--verify"))->status == 0)

    size_t size;
    char *bytes = file_read(path, MAX_REPLAY_SIZE, &size, &(struct error){0});
    test_defer(free, bytes);
    assert_non_null(memmem(bytes, size, "ann\0\0\0", strlen("ann") + 3));
    assert_null(memmem(bytes, size, "ghost", strlen("ghost")));
}

TEST(a_private_shard_shows_nothing_whether_it_is_up_or_down)
{
    struct shardd *shardd = shard_with_a_match();
    const struct website *web = website_start(shardd, NULL);
    shardctl_json(shardd, ARGS("set", "name", "Secret club"));
    WAIT_UNTIL(strstr(website_get(web, "/api/status").body, "Secret club") != NULL)
    shardctl_json(shardd, ARGS("set", "access", "invite"));
    WAIT_UNTIL(website_get(web, "/api/top").status == 403)

    static const char *const paths[] = {"/",
                                        "/top",
                                        "/players/ann",
                                        "/players/nobody",
                                        "/matches/1",
                                        "/war",
                                        "/activity",
                                        "/replays/1",
                                        "/api/status",
                                        "/api/rooms",
                                        "/api/top",
                                        "/api/players/ann",
                                        "/api/matches/1",
                                        "/api/war"};
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < COUNT_OF(paths); i++) {
            struct fetched fetched = website_get(web, paths[i]);
            assert_int_equal(fetched.status, 403);
            assert_lacks(fetched.body, "Secret club");
        }
        assert_lacks(website_get(web, "/play").body, "Secret club");

        process_stop(shardd->process, SIGTERM);
        web = website_start(shardd, NULL);
    }
}

TEST(what_is_stored_is_served_while_the_shard_is_down_and_the_rest_says_so)
{
    struct shardd *shardd = shard_with_a_match();
    const struct website *web = website_start(shardd, NULL);
    process_stop(shardd->process, SIGKILL);

    WAIT_UNTIL(website_get(web, "/api/status").status == 503)
    assert_contains(website_get(web, "/api/rooms").body, "The shard is down");
    assert_int_equal(json_int_at(website_json(web, "/api/players/ann"), "rounds"), 1);
    assert_int_equal(json_int_at(website_json(web, "/api/war"), "season"), 1);

    shardd_start(ARGS("--listen", shardd->address));
    WAIT_UNTIL(website_get(web, "/api/status").status == 200)
    assert_int_equal(process_stop(web->process, SIGTERM)->status, 0);
}

TEST(the_site_follows_a_database_that_is_restored_under_it)
{
    struct shardd *shardd = shard_with_a_match();
    const struct website *web = website_start(shardd, NULL);
    shardctl_json(shardd, ARGS("archive", test_path("archive")));
    shardctl_json(shardd, ARGS("forget", "ann"));
    WAIT_UNTIL(website_get(web, "/api/players/ann").status == 404)

    process_stop(shardd->process, SIGTERM);
    shardctl_json(shardd, ARGS("restore", test_path("archive")));
    WAIT_UNTIL(website_get(web, "/api/players/ann").status == 200)
}

TEST(the_room_of_one_who_hides_is_not_listed)
{
    struct shardd *shardd = shardd_start(NULL);
    const struct website *web = website_start(shardd, NULL);
    struct pty *ghost = open_terminal(shardd, "ghost", ARGS("--room", "ghost's room"));
    WAIT_UNTIL(pty_shows(ghost, "Ready") || pty_shows(ghost, "Start"))
    open_terminal(shardd, "ann", ARGS("--room", "ghost's room"));
    WAIT_UNTIL(pty_shows(ghost, "ann") && strstr(website_get(web, "/").body, "ann") != NULL)
    assert_contains(website_get(web, "/api/rooms").body, "ghost");

    pty_type(ghost, "\r/hide\r");
    WAIT_UNTIL(strstr(website_get(web, "/api/rooms").body, "ghost") == NULL &&
               strstr(website_get(web, "/").body, "ghost") == NULL)
    assert_contains(website_get(web, "/").body, "/players/ann");
}
