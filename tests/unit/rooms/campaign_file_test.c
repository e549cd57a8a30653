/* expansion/campaign.txt: the shipped one, and the manual's example with a modder's slips. */
#include "room/war/war_map.h"
#include "tests/support/process.h"

#define FILE_NAME "mod/expansion/campaign.txt"

static const char *example(void)
{
    const char *start = strstr(test_read(SOURCE_DIR "/docs/campaigns.md"), "[campaign]\n");
    assert_non_null(start);
    return test_text("%.*s", (int)(strstr(start, "```") - start), start);
}

static void free_catalog(void *catalog)
{
    catalog_free(catalog);
}

static const struct campaign *load(void)
{
    struct error error;
    struct catalog *catalog = catalog_load(ASSETS_DIR, test_path("mod"), &error);
    test_defer(free_catalog, catalog);
    if (catalog == NULL) {
        fail_msg("%s", error.text);
    }
    return &catalog->campaign;
}

static void write_example_with(const char *old, const char *replacement)
{
    test_write(FILE_NAME, example());
    test_edit(FILE_NAME, old, replacement);
}

static struct process *check(void)
{
    const char *mods = test_text("mods=%s", test_path("mod"));
    return process_run(ARGS("shardd", "--assets", (ASSETS_DIR), "--set", mods, "--check"));
}

static region_set touching(const struct campaign_picture *picture, int region)
{
    region_set touched = 0;
    for (int row = 0; row < picture->rows; row++) {
        for (int column = 0; column < picture->columns; column++) {
            int here = picture->cells[row][column];
            int next[] = {picture->cells[row][MIN(column + 1, picture->columns - 1)],
                          picture->cells[MIN(row + 1, picture->rows - 1)][column]};
            for (int i = 0; i < COUNT_OF(next); i++) {
                if (MAX(here, next[i]) < MAX_REGIONS && (here == region || next[i] == region)) {
                    touched |= region_bit(here) | region_bit(next[i]);
                }
            }
        }
    }
    return touched & ~region_bit(region);
}

static void assert_picture_shows_borders(const struct campaign *campaign)
{
    for (int i = 0; i < campaign->region_count; i++) {
        const struct region *region = &campaign->regions[i];
        assert_int_equal(touching(&campaign->picture, i), region->neighbours);
        assert_int_equal(campaign->picture.cells[region->label_row][region->label_column], i);
    }
}

TEST(the_shipped_picture_shows_its_borders)
{
    assert_picture_shows_borders(&test_catalog()->campaign);
}

TEST(the_shipped_halves_have_the_same_borders_and_battlefields)
{
    const struct campaign *campaign = &test_catalog()->campaign;
    int half = campaign->region_count / 2;
    assert_int_equal(campaign->region_count, 16);
    for (int i = 0; i < half; i++) {
        const struct region *west = &campaign->regions[i];
        const struct region *east = &campaign->regions[half + i];
        assert_int_equal(east->neighbours,
                         (uint16_t)(west->neighbours << half | west->neighbours >> half));
        assert_true(west->first_owner == 0 && east->first_owner == 1 && west->home == east->home);
        assert_true(west->theatre == east->theatre && west->map == east->map);
        assert_true(west->islands == east->islands && west->coastlines == east->coastlines &&
                    west->volcanoes == east->volcanoes);
    }
}

TEST(the_shipped_front_starts_three_steps_from_each_home)
{
    const struct campaign *campaign = &test_catalog()->campaign;
    struct war_map map = war_map_fresh(campaign, 1);
    region_set front = war_map_front(&map, campaign);
    for (int i = 0; i < campaign->region_count; i++) {
        int steps = campaign_steps(campaign, campaign_home(campaign, war_map_owner(&map, i)), i);
        assert_true(((front & region_bit(i)) != 0) == (steps == 3));
    }
}

TEST(the_manuals_example_passes_the_check_and_has_the_shipped_numbers)
{
    test_write(FILE_NAME, example());
    struct process *checked = check();
    assert_int_equal(checked->status, 0);
    assert_string_equal(checked->err, "");

    const struct campaign *campaign = load();
    assert_string_equal(campaign->name, "The Narrows");
    assert_int_equal(campaign->region_count, 6);
    assert_memory_equal(&campaign->terms, &test_catalog()->campaign.terms, sizeof campaign->terms);
    assert_picture_shows_borders(campaign);
}

TEST(the_check_names_a_region_that_is_cut_off_or_has_no_battlefield)
{
    write_example_with("[picture]", "[region atoll]\nname = Atoll\nletter = O\nowner = zephyr\n"
                                    "battlefield = sea\n[picture]");
    struct process *checked = check();
    assert_int_not_equal(checked->status, 0);
    assert_contains(checked->err, "campaign.txt:51: the region 'atoll' is cut off");

    write_example_with("battlefield = three-bridges\n", "");
    checked = check();
    assert_int_not_equal(checked->status, 0);
    assert_contains(checked->err, "campaign.txt:15: the region 'ford' has no battlefield");
}

TEST(the_check_warns_of_a_campaign_in_the_wrong_place_and_of_swapped_tanks)
{
    static const char *const places[] = {"campaign.txt", "campaigns/narrows.txt",
                                         "expansion/narrows.txt", "expansion/campaign.txt.txt"};
    for (int i = 0; i < COUNT_OF(places); i++) {
        test_write(test_text("mod/%s", places[i]), example());
    }
    write_example_with("granite, zephyr", "zephyr, granite");

    const char *warnings = check()->err;
    for (int i = 0; i < COUNT_OF(places); i++) {
        assert_contains(warnings, test_text(": %s is not read", places[i]));
    }
    assert_contains(warnings, "campaign.txt:3: zephyr will drive the enemy's granite-battle");
}

TEST(a_mistake_is_refused_with_its_line_and_its_cause)
{
    static const struct {
        const char *old;
        const char *replacement;
        const char *refusal;
    } mistakes[] = {
        {"granite, zephyr", "granite, zefyr", "3: expected a faction, but there is no factions/z"},
        {"granite, zephyr", "granite, granite", "3: expected two different factions"},
        {"normal, easy", "normal, tough", "4: garrisons"},
        {"normal, easy", "easy\nwin = 0", "5: win"},
        {"name = The Ford", "name =", "15: name must not be empty"},
        {"name = The Ford", "name = westhold", "15: another region has the name or id of 'ford'"},
        {"[region ford]", "[region]", "15: expected this key under [region ID]"},
        {"[region ford]", "[region The Ford]", "15: expected this key under [region ID]"},
        {"[region ford]", "[regoin ford]", "15: expected this key under [campaign] or [region]"},
        {"[region ford]", "[region westhold]", "15: name is already set on line 7"},
        {"[region ford]", "[region x]\n# soon\n[region ford]",
         "14: expected keys under [region x]"},
        {"[picture]", "[region x]\n[picture]", "50: expected keys under [region x]"},
        {"letter = F", "letter = W", "16: 'ford' has the same letter as 'westhold'"},
        {"letter = F", "letter = ~", "16: expected one of A-Z, a-z or 0-9"},
        {"F\nowner = granite", "F\nowner = nobody", "17: expected granite or zephyr as the owner"},
        {"three-bridges", "two-bridges", "18: the region 'ford' has no battlefield, since there"},
        {"three-bridges", "old-mill\nvolcanoes = yes", "19: volcanoes is only for a region whose"},
        {"grey-bay, mill", "grey-bay mill", "19: expected other regions, with commas between"},
        {"grey-bay, mill", "ford", "19: expected other regions"},
        {"neighbours = ash", "neighbors = ash", "26: unknown key 'neighbors'; did you mean 'neigh"},
        {"home = yes", "home = no", "10: granite needs one home and at least one other region"},
        {"grey-bay, mill\n", "mill\nhome = yes\n", "10: granite needs one home"},
        {"letter = F", "letter = f", "51: column 12: expected . open sea, ^ mountains, or a"},
        {"\n.WWWW^", "\n≈WWWW^", "52: column 1: expected . open sea"},
        {"\n.WWWW^", "\nWWWW^", "52: expected 42 cells like the first row, and found 41"},
        {"FFF.MMM", "FFF MMM", "52: column 21: expected no blank inside a row"},
        {"AAAAAA............\n", "AAAAAA............\n[region x]\n",
         "59: expected this section ab"},
    };

    for (int i = 0; i < COUNT_OF(mistakes); i++) {
        struct error error;
        write_example_with(mistakes[i].old, mistakes[i].replacement);
        assert_null(catalog_load(ASSETS_DIR, test_path("mod"), &error));
        assert_contains(error.text, test_text("expansion/campaign.txt:%s", mistakes[i].refusal));
    }
}

TEST(a_region_that_only_the_enemys_home_leads_to_is_cut_off)
{
    struct error error;
    write_example_with("[picture]", "[region atoll]\nname = Atoll\nletter = O\nowner = zephyr\n"
                                    "battlefield = sea\nneighbours = easthold\n[picture]");
    assert_null(catalog_load(ASSETS_DIR, test_path("mod"), &error));
    assert_contains(error.text,
                    "'atoll' is cut off: no chain of neighbours leads there from 'west");
}

TEST(an_editors_habits_and_letter_case_change_nothing)
{
    test_write(FILE_NAME, example());
    const struct campaign *clean = load();

    char *saved = test_text("\xEF\xBB\xBF");
    for (char *rest = test_text("%s", example()); rest != NULL;) {
        saved = test_text("%s\t%s  \r\n", saved, strsep(&rest, "\n"));
    }
    test_write(FILE_NAME, saved);
    test_edit(FILE_NAME, "[region ford]", "[Region  Ford]");
    test_edit(FILE_NAME, "owner = granite", "Owner=GRANITE");
    test_edit(FILE_NAME, "battlefield = sea", "battlefield = Sea ; calm");
    test_edit(FILE_NAME, "ford, grey-bay", "The Ford,Grey-Bay,");
    test_edit(FILE_NAME, "[picture]", "[Picture]\r\n# North is up.\r\n");
    assert_memory_equal(load(), clean, sizeof *clean);
}

TEST(only_a_change_to_the_graph_starts_another_war)
{
    static const struct {
        const char *old;
        const char *replacement;
        bool is_same_war;
    } changes[] = {
        {"name = The Ford", "name = Oxford", true},
        {"three-bridges", "sea", true},
        {"normal, easy", "hard\nwin = 10\nfirst_hold = 90", true},
        {"..^^^^^", "^^^^^^^", true},
        {"ford, grey-bay", "grey-bay, ford", true},
        {"[region westhold]", "[region westkeep]", false},
        {"ford, grey-bay", "ford", false},
        {"F\nowner = granite", "F\nowner = zephyr", false},
    };

    test_write(FILE_NAME, example());
    const char *key = test_text("%s", load()->key);
    for (int i = 0; i < COUNT_OF(changes); i++) {
        write_example_with(changes[i].old, changes[i].replacement);
        const char *changed = test_text("%s", load()->key);
        assert_true((strcmp(changed, key) == 0) == changes[i].is_same_war);
    }
}

TEST(assets_without_the_expansions_rules_load_and_have_no_war)
{
    struct error error;
    const char *assets = test_copy_assets("assets");
    assert_int_equal(remove(test_path("assets/expansion/game.ini")), 0);

    struct catalog *catalog = catalog_load(assets, "", &error);
    test_defer(free_catalog, catalog);
    assert_non_null(catalog);
    assert_int_equal(catalog->campaign.region_count, 0);
}
