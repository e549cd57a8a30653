/* One asset file among the shipped ones: its name, a line end, and its text. Whatever the catalog
 * accepts must also be safe to play. */
#include "room/bots/bot.h"
#include "room/settings/offer.h"
#include "room/sim/mode.h"
#include "room/sim/round.h"
#include "room/sim/sight.h"
#include "room/sim/step.h"
#include "room/sync/view.h"
#include "room/war/battlefield.h"
#include "room/war/war_map.h"
#include "tests/fuzz/fuzz.h"

enum {
    VEHICLES = 2,
    TICKS = 40
};

static void seat_bots(struct world *world, const struct arena *arena, int preset, struct bot *bots)
{
    const struct ruleset *rules = arena->rules;
    world_init(world, &arena->options);
    for (int i = 0; i < VEHICLES * MAX_SEATS; i++) {
        struct vehicle *vehicle = &world->vehicles[i / MAX_SEATS];
        vehicle->preset = (preset_id)preset;
        vehicle->side = (uint8_t)(i / MAX_SEATS);
        vehicle->seats[i % MAX_SEATS].player =
            i % MAX_SEATS < rules->presets[preset].seat_count ? (player_index)i : NOBODY;
        bot_init(&bots[i], (player_index)i, BOT_HARD, (uint64_t)i);
    }
}

/* Every mount fires at once, since waiting for the loads would take too long. */
static int fire_everything(struct world *world, const struct preset *preset, struct order *orders)
{
    int count = 0;
    for (int i = 0; i < MAX_MOUNTS; i++) {
        world->vehicles[0].mounts[i] =
            (struct mount){.weapon = preset->mounts[i].weapons[world->tick % WEAPONS_PER_MOUNT]};
        orders[count++] = (struct order){
            .kind = ORDER_SELECT, .value = (int16_t)(world->tick % 2), .player = (player_index)i};
        orders[count++] = (struct order){.kind = world->tick % 4 < 2 ? ORDER_FIRE : ORDER_CALL,
                                         .player = (player_index)i};
    }
    return count;
}

static void play(const struct ruleset *rules, int preset, int map, uint32_t seed)
{
    struct arena *arena = test_alloc(sizeof *arena);
    struct world *world = test_alloc(world_size(VEHICLES));
    struct world *view = test_alloc(world_size(VEHICLES));
    struct event_list events = {
        test_alloc((size_t)event_limit_per_step(VEHICLES) * sizeof(struct event))};
    struct bot bots[VEHICLES * MAX_SEATS];

    bool is_conquest =
        preset >= rules->classic.presets || map >= rules->classic.maps || seed % 3 == 0;
    arena->rules = rules;
    arena->options =
        (struct game_options){.mode = is_conquest ? MODE_CONQUEST : MODE_DEATHMATCH,
                              .teams = is_conquest,
                              .is_expanded = is_conquest,
                              .has_zones = is_conquest,
                              .round_ticks = TICKS,
                              .vehicle_count = VEHICLES,
                              .theatre = rules->presets[preset].theatre,
                              .map = map,
                              .volcanoes = rules->presets[preset].theatre == THEATRE_SEA,
                              .coastlines = seed % 2,
                              .large_ocean = seed % 16 == 0};
    struct room_settings room = {
        .preset = PRESET_BRAWL, .theatre = (uint8_t)arena->options.theatre, .map = (uint8_t)map};
    if (offer_spawn_points(rules, &room) < VEHICLES) {
        return;
    }

    seat_bots(world, arena, preset, bots);
    round_begin_match(world, arena, seed, seed);
    for (int tick = 0; tick < TICKS; tick++) {
        struct order orders[VEHICLES * MAX_SEATS * BOT_MAX_ORDERS + 2 * MAX_MOUNTS];
        int count = fire_everything(world, &rules->presets[preset], orders);
        struct sight sight;
        bool limited = options_limit_sight(&arena->options);
        if (limited) {
            sight_survey(&sight, arena, world);
        }

        for (int i = 0; i < COUNT_OF(bots) && tick % 20 == 0; i++) {
            view_build(view, world, limited ? &sight : NULL, (player_index)i);
            assert_true(view_is_sane(view, rules));
            count += bot_think(&bots[i], arena, view, orders + count);
        }
        events.count = 0;
        step_run(&(struct step){world, arena, &events}, orders, count);
    }
}

/* Each region must have a place for its label, and rules that a room accepts. */
static void check_regions(const struct campaign *campaign, const struct ruleset *rules)
{
    for (int i = 0; i < campaign->region_count; i++) {
        const struct region *region = &campaign->regions[i];
        struct room_settings settings =
            battlefield_settings(campaign, i, rules, &(struct room_settings){0});
        assert_true(offer_has_settings(rules, &settings));
        assert_int_equal(campaign->picture.cells[region->label_row][region->label_column], i);
        fuzz_assert_clean(region->id);
        fuzz_assert_clean(region->name);
    }
}

/* A side that wins every battle must always have a region to attack, until the season is won. */
static void conquer(const struct campaign *campaign, int side)
{
    struct war_map map = war_map_fresh(campaign, 1);
    map.ends_s = 1;
    while (!map.is_over) {
        region_set targets =
            war_map_front(&map, campaign) & war_map_regions_of(&map, other_side(side));
        assert_int_not_equal(targets, 0);

        struct war_map before;
        struct war_move move = war_move_for_battle(campaign, 1, __builtin_ctz(targets), 1, 0);
        move.winner = side;
        assert_int_not_equal(war_map_apply(&map, &move, &before), WAR_TOO_LATE);
    }
    assert_int_equal(map.winner, side);
}

void fuzz_one(struct bit_reader *input)
{
    char *text = fuzz_rest_as_text(input);
    const char *name = strsep(&text, "\n");
    struct asset_set files = {0};
    struct error error;
    if (text == NULL || !asset_set_add(&files, name, text, &error)) {
        return;
    }

    struct asset fuzzed = files.assets[0];
    bool is_classic_map = fuzzed.kind == ASSET_MAP && fuzzed.pack == PACK_CLASSIC;
    const struct asset_set *shipped = &test_catalog()->files;
    for (const struct asset *asset = shipped->assets; asset < shipped->assets + shipped->count;
         asset++) {
        if (asset->kind != ASSET_MAP || asset->pack == PACK_EXPANSION ||
            (!is_classic_map && strcmp(asset->id, "crossroads") == 0)) {
            asset_set_add(&files, asset->name, asset->text, &error);
        }
    }

    struct catalog *catalog = catalog_compile(&files, &error);
    if (catalog == NULL) {
        fuzz_assert_clean(error.text);
        return;
    }

    const struct ruleset *rules = &catalog->rules;
    check_regions(&catalog->campaign, rules);
    if (catalog->campaign.region_count > 0) {
        conquer(&catalog->campaign, fuzzed.hash[3] % TEAM_SIDES);
    }

    int preset = fuzzed.kind == ASSET_VEHICLE ? catalog_find_preset(rules, fuzzed.id)
                                              : fuzzed.hash[0] % rules->preset_count;
    play(rules, preset, is_classic_map ? 0 : fuzzed.hash[2] % rules->map_count, fuzzed.hash[1]);
    catalog_free(catalog);
}
