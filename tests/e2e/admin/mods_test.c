/* The `assets` and `mods` settings. */
#include "tests/support/process.h"

/* A folder with one file: the shipped one, with a value changed. */
static const char *write_mod(const char *mod, const char *file, const char *key, int value)
{
    const char *name = test_text("%s/%s", mod, file);
    test_write(name, test_read(test_text(ASSETS_DIR "/%s", file)));
    test_edit(name, test_text("%s = ", key), test_text("%s = %d ; ", key, value));
    return test_path(mod);
}

static int damage_of(const struct catalog *catalog, const char *weapon)
{
    return catalog->rules.weapons[catalog_find_weapon(&catalog->rules, weapon)].damage;
}

/* With the shipped assets. */
static const struct process *log_in(const struct shardd *shardd)
{
    return process_run(ARGS("hulldown", shardd->address, "--name", "alice", "--check"));
}

static const struct process *reload_with(const struct shardd *shardd, const char *settings)
{
    test_write("shard.conf", settings);
    return shardctl(shardd, ARGS("reload"));
}

TEST(a_mod_is_only_the_files_that_differ_and_a_later_one_wins)
{
    const char *first = write_mod("first", "weapons/mine.ini", "damage", 11);
    write_mod("first", "expansion/weapons/artillery.ini", "damage", 12);
    const char *second = write_mod("second", "weapons/mine.ini", "damage", 13);

    struct error error;
    struct catalog *catalog = catalog_load(ASSETS_DIR, test_text("%s: %s", first, second), &error);
    assert_non_null(catalog);
    assert_int_equal(catalog->files.count, test_catalog()->files.count);
    assert_int_equal(damage_of(catalog, "mine"), 13);
    assert_int_equal(damage_of(catalog, "artillery"), 12);
    assert_int_equal(damage_of(catalog, "torpedo"), damage_of(test_catalog(), "torpedo"));
    catalog_free(catalog);
}

TEST(a_missing_folder_or_a_mistake_in_a_mod_is_named)
{
    const char *nowhere = test_path("nowhere");
    const char *broken = write_mod("broken", "weapons/mine.ini", "damage", -1);
    const char *const settings[][2] = {{"mods", nowhere}, {"assets", nowhere}, {"mods", broken}};
    for (int i = 0; i < COUNT_OF(settings); i++) {
        const struct process *check = process_run(
            ARGS("shardd", "--check", "--set", test_text("%s=%s", settings[i][0], settings[i][1])));
        assert_int_equal(check->status, 1);
        assert_contains(check->err, settings[i][1]);
    }
}

TEST(a_reload_lays_a_mod_on_an_upgrade_keeps_it_and_another_reload_takes_it_off)
{
    const char *mod = write_mod("mod", "weapons/mine.ini", "damage", 11);
    const struct shardd *shardd = shardd_start(ARGS("--config", test_write("shard.conf", "")));
    assert_contains(shardctl(shardd, ARGS("set", "mods", mod))->err, "reload");
    assert_int_equal(log_in(shardd)->status, 0);

    assert_int_equal(reload_with(shardd, test_text("mods = %s\n", mod))->status, 0);
    assert_contains(log_in(shardd)->err, "weapons/mine.ini is different");
    assert_int_equal(shardctl(shardd, ARGS("upgrade"))->status, 0);
    assert_contains(log_in(shardd)->err, "weapons/mine.ini is different");

    assert_int_equal(reload_with(shardd, test_text("mods = %s-gone\n", mod))->status, 1);
    assert_contains(log_in(shardd)->err, "weapons/mine.ini is different");

    assert_int_equal(reload_with(shardd, "")->status, 0);
    assert_int_equal(log_in(shardd)->status, 0);
}

TEST(a_copy_of_the_first_releases_assets_offers_only_hunt_and_says_how_to_have_the_rest)
{
    const char *copy = test_copy_assets("copy");
    process_run(ARGS("rm", "-r", test_path("copy/expansion")));
    struct shardd *shardd = shardd_start(ARGS("--set", test_text("assets=%s", copy)));
    process_await_error_text(shardd->process, "name that folder in `mods`");
    assert_int_equal(log_in(shardd)->status, 0);

    const struct process *check =
        process_run(ARGS("shardd", "--check", "--set", test_text("mods=%s", copy)));
    assert_int_equal(check->status, 0);
    assert_string_equal(check->err, "");
}
