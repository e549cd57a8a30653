/* What `shardd --check` says of settings and assets that are likely not what their author meant. */
#include "tests/support/process.h"

#define MAP_HEAD "[map]\nname = X\n[tiles]\n"
#define MAP_ROWS ".A....B.\n........\n........\n........\n........\n........\n........\n........\n"
#define WEAPON "[weapon]\nname = X\nabbreviation = X\nload_time = 1\ndamage = 1\nspeed = 9\n"

static const char *settings_warnings(const char *text)
{
    const struct process *check =
        process_run(ARGS("shardd", "--check", "--config", test_write("shard.conf", text)));
    assert_int_equal(check->status, 0);
    return check->err;
}

/* Of the assets that test_copy_assets("assets") made, with one file written over them. */
static const struct process *check_with(const char *name, const char *text)
{
    test_write(test_text("assets/%s", name), text);
    return process_run(ARGS("shardd", "--check", "--assets", test_path("assets")));
}

static const char *refusal_of(const char *name, const char *text)
{
    const struct process *check = check_with(name, text);
    assert_int_equal(check->status, 1);
    return check->err;
}

TEST(text_that_a_comment_cuts_short_gets_a_warning_that_says_to_quote_it)
{
    assert_contains(settings_warnings("\nmotd = Join us in #general\n"),
                    "shard.conf:2: '#general' is read as a comment. To keep it in motd, put the "
                    "whole value in quotes");
    assert_contains(settings_warnings("motd = #general is open\n"), "'#general is open'");
    assert_contains(settings_warnings("name = Be nice ; have fun\n"), "'; have fun'");
    assert_string_equal(settings_warnings("motd = \"Join us in #general\" # why\nrounds = 3 #few\n"
                                          "name = Room #1  # the first\nredis = off #secret\n"),
                        "");

    test_copy_assets("assets");
    assert_contains(check_with("factions/x.ini", "[faction]\nname = X\nmotto = Be #one\n")->err,
                    "factions/x.ini:3: '#one' is read as a comment");
}

TEST(load_cfg_warns_too_and_the_text_keeps_its_meaning)
{
    struct shardd *shardd = shardd_start(NULL);
    const char *file = test_write("more.conf", "motd = Join us in #general\n");
    assert_contains(shardctl(shardd, ARGS("load_cfg", file))->err, "more.conf:1: '#general'");

    const char *motd = shardctl(shardd, ARGS("get", "motd"))->out;
    assert_contains(motd, "Join us in");
    assert_lacks(motd, "general");
}

TEST(a_map_row_is_never_dropped_as_a_comment)
{
    static const char *const rows[] = {
        "#....#",   "#      #", "# ......",      "# . . . . . . #", "#   A   ",
        "#       ", "# ..x...", "######## ####", "........ #",
    };

    test_copy_assets("assets");
    for (int i = 0; i < COUNT_OF(rows); i++) {
        assert_contains(refusal_of("maps/x.txt", test_text(MAP_HEAD "%s\n" MAP_ROWS, rows[i])),
                        "maps/x.txt:4: ");
    }
    assert_contains(refusal_of("maps/x.txt", "[map]\nname = X\n#......#\n[tiles]\n" MAP_ROWS),
                    "maps/x.txt:3: expected this row under [tiles]");
}

TEST(a_map_may_have_comments_among_rows_that_begin_with_walls)
{
    test_copy_assets("assets");
    test_write("assets/maps/x.txt",
               "##########\n" MAP_HEAD "# . open  # wall  % forest\n#\n; #......#\n"
               "#......#  \n#......# # the north gate\n#......# ; ....\n" MAP_ROWS);

    struct error error;
    struct catalog *catalog = catalog_load(test_path("assets"), "", &error);
    assert_non_null(catalog);
    assert_int_equal(catalog->rules.maps[catalog->rules.classic.maps - 1].rows, 11);
    catalog_free(catalog);
}

TEST(a_file_in_the_wrong_folder_or_with_the_wrong_ending_is_named)
{
    static const char *const strays[] = {
        "weapons/x.ini.txt", "weapons/x",    "maps/x.ini",         "vehicles/x.txt",    "x.txt",
        "weapon/x.ini",      "Maps/old.txt", "weapons/mine/x.ini", "mod/weapons/x.ini",
    };

    test_copy_assets("assets");
    test_write("assets/.git/config", "");
    test_write("assets/weapons/mine.ini~", "");
    assert_string_equal(check_with("README.txt", "")->err, "");

    for (int i = 0; i < COUNT_OF(strays); i++) {
        const struct process *check = check_with(strays[i], WEAPON);
        assert_int_equal(check->status, 0);
        assert_contains(check->err, test_text(": %s is not read", strays[i]));
    }

    for (int i = 0; i < 30; i++) {
        test_write(test_text("assets/z/%02d", i), "");
    }
    const char *warnings = check_with("z/last", "")->err;
    assert_contains(warnings, "more files than these 20");
    assert_lacks(warnings, "z/last");
}

TEST(a_short_lifetime_is_never_rounded_to_the_whole_round)
{
    test_copy_assets("assets");
    assert_contains(refusal_of("weapons/x.ini", WEAPON "lifetime = 0.01\n"),
                    "weapons/x.ini:7: lifetime is too short to last a tick; write at least 0.03");
    assert_int_equal(check_with("weapons/x.ini", WEAPON "lifetime = 0.03\n")->status, 0);
    assert_int_equal(check_with("weapons/x.ini", WEAPON "lifetime = 0.0\n")->status, 0);
}

TEST(files_from_a_replay_or_another_shard_compile_as_they_always_did)
{
    struct asset_set files = {0};
    struct error error;
    assert_true(asset_set_load(&files, ASSETS_DIR, &error) &&
                asset_set_add(&files, "weapons/x.ini", WEAPON "lifetime = 0.01\n", &error) &&
                asset_set_add(&files, "maps/x.txt", MAP_HEAD "#      #\n" MAP_ROWS, &error));

    struct catalog *catalog = catalog_compile(&files, &error);
    assert_non_null(catalog);
    const struct ruleset *rules = &catalog->rules;
    assert_int_equal(rules->weapons[catalog_find_weapon(rules, "x")].lifetime, 0);
    assert_int_equal(rules->maps[rules->classic.maps - 1].rows, 8);
    catalog_free(catalog);
}
