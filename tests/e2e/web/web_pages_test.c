/* hulldown-web's pages, as they come from the server. */
#include <signal.h>

#include "tests/support/pty.h"
#include "tests/support/web.h"

#define MARKUP "<b>\"&'%s<?cs var:1 ?>"
#define MARKUP_AS_TEXT "&lt;b&gt;&quot;&amp;&#39;%s&lt;?cs var:1 ?&gt;"

static const char *const pages[] = {"/",          "/top", "/top?period=day", "/players/ann",
                                    "/matches/1", "/war", "/activity"};

static struct pty *enter_cup(const struct shardd *shardd, const char *name)
{
    return pty_start(80, 24, ARGS("hulldown", shardd->address, "--name", name, "--room", "Cup"));
}

/* Match 1 is over, and was played by ann and another. Both are still in its room. */
static struct shardd *shard_with_a_match(const char *other_name, bool other_hides)
{
    struct shardd *shardd = shardd_start(NULL);
    shardctl_json(shardd,
                  ARGS("open_room", "Cup", "rounds=1", "time_per_round=1", "freeze_time=0"));

    struct pty *other = enter_cup(shardd, other_name);
    struct pty *ann = enter_cup(shardd, "ann");
    WAIT_UNTIL(pty_shows(other, "ann") && pty_shows(ann, "Cup"))
    if (other_hides) {
        pty_type(other, "\r/hide\r");
        WAIT_UNTIL(strcmp(shardd_sql(shardd, "SELECT mark FROM player_marks"), "hidden") == 0)
    }

    shardctl_json(shardd, ARGS("start_match", "Cup"));
    WAIT_UNTIL(pty_shows(ann, "Saved"))
    return shardd;
}

static const char *page_at(const struct website *web, const char *path)
{
    struct fetched fetched = website_get(web, path);
    assert_int_equal(fetched.status, 200);
    assert_contains(fetched.headers, "text/html");
    assert_contains(fetched.body, "</html>");

    /* The policy would block these. */
    assert_lacks(fetched.body, " style=");
    assert_lacks(fetched.body, "<script");
    return fetched.body;
}

static bool page_shows(const struct website *web, const char *path, const char *text)
{
    return strstr(page_at(web, path), text) != NULL;
}

TEST(a_match_is_found_from_every_page_and_no_page_names_one_who_hides)
{
    const struct website *web = website_start(shard_with_a_match("ghost", true), NULL);

    WAIT_UNTIL(page_shows(web, "/", "Playing now"))
    assert_contains(page_at(web, "/"), "href=\"/matches/1\"");
    assert_contains(page_at(web, "/"), "href=\"/play?room=Cup\"");
    assert_contains(page_at(web, "/top?period=day&by=frags"), "href=\"/players/ann\"");
    assert_contains(page_at(web, "/players/ANN"), "href=\"/matches/1\"");
    assert_contains(page_at(web, "/players/?name=ann"), "href=\"/matches/1\"");
    assert_contains(page_at(web, "/matches/1"), "href=\"/players/ann\"");
    assert_contains(page_at(web, "/matches/1"), "A hidden player");
    assert_contains(page_at(web, "/activity?period=year"), "<dt>Matches</dt><dd>1</dd>");
    WAIT_UNTIL(page_shows(web, "/matches/1", "href=\"/replays/1\""))

    for (int i = 0; i < COUNT_OF(pages); i++) {
        assert_lacks(page_at(web, pages[i]), "ghost");
    }
    assert_string_equal(website_get(web, "/players/ghost").body,
                        website_get(web, "/players/nobody").body);
}

TEST(text_stays_text_and_a_link_leads_to_any_name)
{
    struct shardd *shardd = shard_with_a_match("..", false);
    shardctl_json(shardd, ARGS("open_room", MARKUP));
    shardctl_json(shardd, ARGS("set", "name", MARKUP));
    shardctl_json(shardd, ARGS("set", "operator_contact", MARKUP));
    shardctl_json(shardd, ARGS("set", "motd", "Say " MARKUP));
    const struct website *web = website_start(shardd, NULL);

    WAIT_UNTIL(page_shows(web, "/", "Say " MARKUP_AS_TEXT) &&
               page_shows(web, "/", "room=%3Cb%3E%22%26%27%25s%3C%3Fcs%20var%3A1%20%3F%3E\""))
    for (int i = 0; i < COUNT_OF(pages); i++) {
        assert_contains(page_at(web, pages[i]), MARKUP_AS_TEXT);
        assert_lacks(page_at(web, pages[i]), "<b>");
    }

    assert_contains(page_at(web, "/top"), "href=\"/players/%EF%BC%8E%EF%BC%8E\"");
    assert_contains(page_at(web, "/players/%EF%BC%8E%EF%BC%8E"), "<h1><bdi>..</bdi></h1>");
}

TEST(stored_pages_outlast_the_shard_and_the_live_parts_say_that_it_is_down)
{
    struct shardd *shardd = shard_with_a_match("bob", false);
    process_stop(shardd->process, SIGKILL);
    const struct website *web = website_start(shardd, NULL);

    assert_contains(page_at(web, "/"), "The shard is down");
    assert_contains(page_at(web, "/"), "href=\"/matches/1\"");
    assert_lacks(page_at(web, "/"), "Play now");
    assert_contains(page_at(web, "/war"), "The shard is down");
    assert_contains(page_at(web, "/war"), "Millwater");
    assert_contains(page_at(web, "/top"), "href=\"/players/bob\"");
    assert_contains(page_at(web, "/matches/1"), "href=\"/players/bob\"");
}

TEST(a_new_shard_says_how_to_join_and_refuses_what_it_lacks_with_a_page)
{
    struct shardd *shardd = shardd_start(NULL);
    const struct website *web = website_start(shardd, ARGS("--ssh-port", "2200"));

    assert_contains(page_at(web, "/"), "ssh -p 2200 <var>name</var>@127.0.0.1<");
    assert_contains(page_at(web, "/top?season=now"), "Nobody is on this leaderboard yet");
    assert_contains(page_at(web, "/activity?period=1970"), "No rounds in this period");
    assert_contains(page_at(web, "/war"), "<path id=\"front\" d=\"m");

    shardctl_json(shardd, ARGS("set", "public_address", "play.example.org:7500"));
    WAIT_UNTIL(page_shows(web, "/", "hulldown play.example.org:7500<"))
    shardctl_json(shardd, ARGS("set", "war", "false"));
    WAIT_UNTIL(website_get(web, "/war").status == 404)

    static const struct {
        const char *path;
        int status;
    } refused[] = {{"/players/", 404},    {"/matches/1", 404},           {"/matches/x", 404},
                   {"/top?by=luck", 400}, {"/activity?period=age", 400}, {"/nothing", 404}};
    for (int i = 0; i < COUNT_OF(refused); i++) {
        struct fetched fetched = website_get(web, refused[i].path);
        assert_int_equal(fetched.status, refused[i].status);
        assert_contains(fetched.body, "</html>");
    }
}

TEST(no_template_uses_a_command_that_prints_without_escaping)
{
    const char *const *search =
        ARGS("grep", "-rE", "(^|[^a-z_.])(alt|uvar|evar|lvar|linclude|escape):",
             test_text("%s/web/templates", SOURCE_DIR));
    assert_int_equal(process_run(search)->status, 1);
}

TEST(a_program_is_labelled_and_has_a_board_of_its_own)
{
    struct shardd *shardd = shard_with_a_match("hal", false);
    shardd_sql(shardd,
               "INSERT INTO player_marks SELECT id, 'program' FROM players WHERE name = 'hal'");
    const struct website *web = website_start(shardd, NULL);

    assert_lacks(page_at(web, "/top"), "/players/hal");
    assert_contains(page_at(web, "/top?of=programs"), "/players/hal");
    assert_lacks(page_at(web, "/top?of=programs"), "/players/ann");
    assert_contains(page_at(web, "/matches/1"), ">prog:<");
    assert_contains(page_at(web, "/players/hal"), ">prog:<");
    assert_lacks(page_at(web, "/players/ann"), ">prog:<");
}

TEST(a_leaderboard_lacks_those_who_have_yet_to_play_a_round)
{
    struct shardd *shardd = shard_with_a_match("bob", false);
    assert_int_equal(
        process_run(ARGS("hulldown", shardd->address, "--name", "idler", "--check"))->status, 0);
    const struct website *web = website_start(shardd, NULL);

    assert_contains(page_at(web, "/players/idler"), "idler");
    assert_contains(page_at(web, "/top"), "/players/bob");
    assert_lacks(page_at(web, "/top"), "idler");
    assert_lacks(page_at(web, "/top?by=deaths"), "idler");
}

TEST(a_long_match_shows_its_last_rounds_and_the_totals_of_all)
{
    struct shardd *shardd = shard_with_a_match("ghost", true);
    shardd_sql(shardd,
               "WITH RECURSIVE n (i) AS (VALUES (2) UNION ALL SELECT i + 1 FROM n WHERE i < 100)"
               " INSERT INTO rounds SELECT match, i, ended, 1, 0, 0 FROM rounds, n");
    shardd_sql(shardd, "INSERT INTO results SELECT 1, round, id, 0, 1, 1, 0, 2, 0, 1"
                       " FROM rounds, players WHERE round > 1");
    const char *page = page_at(website_start(shardd, NULL), "/matches/1");

    assert_contains(page, " of 100</td><td>198</td>");
    assert_contains(page, "<h2>Round 81</h2>");
    assert_contains(page, "<h2>Round 100</h2>");
    assert_lacks(page, "<h2>Round 80</h2>");
    assert_lacks(page, "ghost");
    assert_lacks(page, "prog:");
}

TEST(a_matchs_json_has_no_more_than_its_last_200_rounds)
{
    struct shardd *shardd = shard_with_a_match("ghost", true);
    shardd_sql(shardd,
               "WITH RECURSIVE n (i) AS (VALUES (2) UNION ALL SELECT i + 1 FROM n WHERE i < 300)"
               " INSERT INTO rounds SELECT match, i, ended, 1, 0, 0 FROM rounds, n");
    shardd_sql(shardd, "INSERT INTO results SELECT 1, round, id, 0, 1, 1, 0, 2, 0, 1"
                       " FROM rounds, players WHERE round > 1");
    json_t *results = website_json(website_start(shardd, NULL), "/api/matches/1");
    assert_int_equal(json_integer_value(json_object_get(json_array_get(results, 0), "round")), 101);
}

TEST(even_is_the_middle_tank_and_on_a_map_half_the_wins)
{
    struct shardd *shardd = shardd_start(NULL);
    shardd_sql(shardd,
               "INSERT INTO balance (day, kind, name, rounds, wins, sample)"
               " SELECT unixepoch() / 86400 * 86400, column1, column2, 100, column3, 100"
               " FROM (VALUES ('vehicle', 'a', 60), ('vehicle', 'b', 75), ('vehicle', 'c', 99),"
               " ('vehicle', 'submarine', 10), ('map', 'd', 20))");
    const char *page = page_at(website_start(shardd, NULL), "/activity");

    assert_contains(page, "class=\"even\" x1=\"75");
    assert_contains(page, "class=\"even\" x1=\"50");
}
