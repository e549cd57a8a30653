/* Settings and asset files, as people really save them. */
#include "client/native/options_file.h"
#include "client/options/options.h"
#include "shardd/common/settings.h"
#include "tests/support/test.h"

static struct settings loaded(const char *text)
{
    struct settings settings;
    struct error error;
    if (!settings_load(&settings, &(struct settings_source){test_write("shard.conf", text)},
                       &error)) {
        fail_msg("%s", error.text);
    }
    return settings;
}

static const char *refused(const char *text)
{
    struct settings settings = {.rounds = 77};
    struct error *error = test_alloc(sizeof *error);
    assert_false(
        settings_load(&settings, &(struct settings_source){test_write("shard.conf", text)}, error));
    assert_int_equal(settings.rounds, 77);
    return error->text;
}

TEST(the_defaults_are_the_documented_ones)
{
    struct settings s = loaded("");
    const int32_t actual[] = {s.port,       s.max_players,     s.max_rooms,      s.max_per_address,
                              s.room_size,  s.rounds,          s.time_per_round, s.freeze_time,
                              s.quick_wait, s.reconnect_grace, s.max_rewind_ms,  s.claim_names};
    const int32_t expected[] = {7440, 10000, 2000, 32, 6, 5, 120, 3, 5, 60, 200, true};
    assert_memory_equal(actual, expected, sizeof expected);
}

TEST(every_way_of_saving_a_file_gives_the_same_settings)
{
    static const char *const files[] = {
        "name = Deep Six\nrounds = 9\nclaim_names = false\n",
        "\uFEFFname = Deep Six\r\nrounds = 9\r\nclaim_names = no\r\n",
        "name=Deep Six\rrounds=9\rclaim_names=0",
        "\tname\t=\tDeep Six\t\n    rounds = 9\n  claim_names = OFF\n",
        "# note\n[server]\nname = Deep Six # a\nrounds = 9 ; b\n; c\nclaim_names = False\t#d\n",
        "NAME = \"Deep Six\" # why\nRounds = '9'\nClaim-Names: “no”\n",
        "name = Deep Six\u00A0\nrounds = +09\nclaim_names = n\n",
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        struct settings settings = loaded(files[i]);
        assert_string_equal(settings.name, "Deep Six");
        assert_int_equal(settings.rounds, 9);
        assert_false(settings.claim_names);
    }
}

TEST(values_keep_their_own_punctuation_and_length)
{
    const char *long_text = test_text("%0400d", 7);
    struct settings settings = loaded(
        test_text("name = Room #1;a=b\nmotd = %s\noperator_contact = \"a ; b # c\"\n", long_text));
    assert_string_equal(settings.name, "Room #1;a=b");
    assert_string_equal(settings.motd, long_text);
    assert_string_equal(settings.operator_contact, "a ; b # c");
}

TEST(a_mistake_is_refused_with_its_file_line_and_remedy)
{
    assert_contains(refused("\n\nmax_player = 5\n"),
                    "shard.conf:3: unknown key 'max_player'; did you mean 'max_players'?");
    assert_contains(refused("rounds = 1\nmax_rewind_ms = 1001\n"),
                    "shard.conf:2: max_rewind_ms must be a whole number from 0 to 1000");
    assert_contains(refused("rounds = five\n"), ":1: rounds must be a whole number");
    assert_contains(refused("max_players = 10.000\n"), ":1: max_players must be");
    assert_contains(refused("redis = localhost:6379\n"), ":1: redis: expected redis://");
    assert_contains(refused("redis = redis://host?ca=/ca.pem\n"), "after rediss://");
    assert_contains(refused("redis = rediss://host?verify=no\n"), "the only option");
    assert_lacks(refused("redis = redis://:secret@host:99999\n"), "secret");
    assert_contains(refused("redis = redis://host\n"), "also set shard_id");
    assert_contains(refused("metrics_listen = host:99999\n"), ":1: metrics_listen");
    assert_contains(refused("claim_names = maybe\n"), "must be true or false");
    assert_contains(refused("rounds = 1\nrounds 2\n"), ":2: expected 'key = value'");
    assert_contains(refused("name = Caf\xE9\n"), ":1: this is not UTF-8");
    assert_contains(refused(test_text("motd = %03000d\n", 0)), ":1: the line is longer");
}

static const char *asset_error(const char *name, const char *text)
{
    static int copies;
    const char *folder = test_text("assets%d", copies++);
    struct error *error = test_alloc(sizeof *error);
    test_copy_assets(folder);
    test_write(test_text("%s/%s", folder, name), text);
    assert_null(catalog_load(test_path(folder), "", error));
    return error->text;
}

TEST(a_mistake_in_an_asset_names_its_file_line_and_what_was_expected)
{
    const char *body = "[vehicle]\nname = X\ntop_speed = 9\nacceleration = 9\nturn_rate = "
                       "9\noutline = 1 0, 0 1, 0 -1\n";
    assert_contains(asset_error("weapons/x.ini", "[weapon]\nname = X\nsped = 3\n"),
                    "weapons/x.ini:3: unknown key 'sped'; did you mean 'speed'?");
    assert_contains(asset_error("weapons/x.ini", "[weapon]\nname = X\n"),
                    "weapons/x.ini:2: [weapon] needs the key 'abbreviation'");
    assert_contains(asset_error("weapons/x.ini", "[weapon]\nname = X\nname = Y\n"),
                    "x.ini:3: name is already set on line 2");
    assert_contains(asset_error("weapons/x.ini", "[weapon]\nname =\n"),
                    "x.ini:2: name must not be empty");
    assert_contains(asset_error("weapons/x.ini", "name = X\n"),
                    "x.ini:1: expected this key under [weapon]");
    assert_contains(asset_error("weapons/my gun.ini", ""),
                    "weapons/my gun.ini: an asset's file name");
    assert_contains(asset_error("vehicles/x.ini", test_text("%shull = 0 0\n", body)),
                    "x.ini:7: expected 'forward right radius'");
    assert_contains(asset_error("vehicles/x.ini", test_text("%shull = 0 0 5\n", body)),
                    "expected a [seat] section");
    assert_contains(
        asset_error("vehicles/x.ini",
                    test_text("%shull = 0 0 5\n[mount a]\nname = A\nweapons = laser\n", body)),
        "x.ini:10: expected a weapon, but there is no weapons/laser.ini");
    assert_contains(
        asset_error("vehicles/x.ini", test_text("%shull = 0 0 5\n[seat a]\nname = A\n", body)),
        "no seat has 'drives = yes'");
    assert_contains(
        asset_error("vehicles/x.ini", test_text("%shull = 0 0 5\n[mount a]\nname = A\nweapons = "
                                                "mine\n[seat a]\nname = A\ndrives = yes\n",
                                                body)),
        "no seat has 'a' among its mounts");
    assert_contains(asset_error("weapons/x.ini", "[weapon]\nname = X\nabbreviation = X\nload_time "
                                                 "= 1\ndamage = 1\nspeed = 9\nguidance = homing\n"),
                    "x.ini:7: a homing weapon needs a turn_rate");
}

TEST(asset_hashes_ignore_a_byte_order_mark_and_crlf_and_nothing_else)
{
    static const char *const texts[] = {"[a]\nb = c\n", "\xEF\xBB\xBF[a]\r\nb = c\r\n",
                                        "[a]\nb = d\n"};
    uint8_t hashes[3][ASSET_HASH_SIZE];
    for (int i = 0; i < COUNT_OF(texts); i++) {
        struct asset_set set = {0};
        struct error error;
        test_write("assets/game.ini", texts[i]);
        test_write("assets/game.ini~", "an editor's backup");
        assert_true(asset_set_load(&set, test_path("assets"), &error));
        assert_int_equal(set.count, 1);
        memcpy(hashes[i], set.assets[0].hash, ASSET_HASH_SIZE);
        asset_set_free(&set);
    }
    assert_memory_equal(hashes[0], hashes[1], ASSET_HASH_SIZE);
    assert_memory_not_equal(hashes[0], hashes[2], ASSET_HASH_SIZE);
}

TEST(options_and_key_bindings_survive_saving)
{
    struct options saved;
    struct options read;
    struct error error;
    options_init(&saved);
    options_init(&read);
    TEXT_COPY(saved.name, "Zoë 2");
    saved.palette = PALETTE_COLOUR_BLIND;
    assert_true(options_bind(&saved, ACTION_FIRE, "#") && options_bind(&saved, ACTION_LEFT, "a") &&
                options_bind(&saved, ACTION_STOP, "\""));
    assert_false(options_bind(&saved, ACTION_FIRE, "enter"));
    options_note_recent(&saved, "one");
    options_note_recent(&saved, "two");
    options_note_recent(&saved, "one");

    assert_true(options_save(&saved, &error) && options_load(&read, &error));
    assert_string_equal(read.name, "Zoë 2");
    assert_int_equal(read.palette, PALETTE_COLOUR_BLIND);
    for (int i = 0; i < ACTION_COUNT; i++) {
        assert_string_equal(read.keys[i], saved.keys[i]);
    }
    assert_int_equal(options_action_for(&read, "left"), ACTION_SELECT_SECOND);
    assert_string_equal(read.recent[0], "one");
    assert_string_equal(read.recent[1], "two");
    assert_string_equal(read.recent[2], "");
}

TEST(a_mistake_in_a_map_names_its_line_and_column)
{
    const char *head =
        "[map]\nname = X\n[tiles]\n........\n........\n........\n........\n........\n";
    assert_contains(asset_error("maps/x.txt", test_text("%s.A.?..B.\n", head)),
                    "maps/x.txt:9: column 4: expected . open");
    assert_contains(asset_error("maps/x.txt", test_text("%s.A....B..\n", head)),
                    "x.txt:9: expected 8 tiles like the first row, and found 9");
    assert_contains(asset_error("maps/x.txt", test_text("%s.A....A.\n.B......\n........\n", head)),
                    "x.txt:3: expected as many spawn points A as B");
    assert_contains(asset_error("maps/x.txt", test_text("%s.A......\n####~~~~\n.B......\n", head)),
                    "x.txt:11: column 2: expected a way from this spawn point");
    assert_contains(asset_error("maps/x.txt", "[map]\nname = X\n"), "expected a [tiles] section");
}
