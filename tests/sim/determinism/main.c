/* Plays seeded bot matches of each kind, and prints a hash of every world along the way. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "room/bots/bot.h"
#include "room/catalog/catalog.h"
#include "room/sim/mode.h"
#include "room/sim/round.h"
#include "room/sim/step.h"
#include "room/sim/world_hash.h"
#include "room/sync/view.h"

enum {
    VEHICLES = 6,
    BOTS = VEHICLES * MAX_SEATS
};

static void seat_bots(struct world *world, const struct arena *arena, struct bot *bots)
{
    const struct ruleset *rules = arena->rules;
    world_init(world, &arena->options);

    for (int i = 0, preset = 0; i < VEHICLES; i++) {
        do {
            preset = (preset + 1) % rules->classic.presets;
        } while (rules->presets[preset].theatre != arena->options.theatre);

        const struct lineup *lineup = &rules->expansion.lineups[arena->options.theatre];
        if (arena->options.is_expanded) {
            preset = lineup->presets[i % lineup->preset_count];
        }

        world->vehicles[i].preset = (preset_id)preset;
        world->vehicles[i].side = (uint8_t)options_side_of_point(arena->options.teams, i);
        for (int seat = 0; seat < rules->presets[preset].seat_count; seat++) {
            world->vehicles[i].seats[seat].player = (player_index)(i * MAX_SEATS + seat);
        }
    }
    for (int i = 0; i < BOTS; i++) {
        bot_init(&bots[i], (player_index)i, (enum bot_skill)(i % BOT_SKILL_COUNT), (uint64_t)i);
    }
}

static int think(struct bot *bots, const struct arena *arena, const struct world *world,
                 struct world *view, struct order *orders)
{
    struct sight sight;
    bool limited = options_limit_sight(&arena->options);
    if (limited) {
        sight_survey(&sight, arena, world);
    }

    int count = 0;
    for (int i = 0; i < BOTS; i++) {
        if (bot_is_due(&bots[i], world->tick)) {
            view_build(view, world, limited ? &sight : NULL, (player_index)i);
            count += bot_think(&bots[i], arena, view, orders + count);
        }
    }
    return count;
}

static void play(const struct ruleset *rules, const char *label, struct game_options options)
{
    static struct arena arena;
    static struct bot bots[BOTS];
    static struct order orders[BOTS * BOT_MAX_ORDERS];
    struct world *world = memory_new(1, world_size(VEHICLES));
    struct world *view = memory_new(1, world_size(VEHICLES));

    options.vehicle_count = VEHICLES;
    options.rounds = 3;
    options.round_ticks = 60 * TICKS_PER_S;
    arena = (struct arena){rules, options};
    seat_bots(world, &arena, bots);
    round_begin_match(world, &arena, 7, 11);

    uint64_t hash = 0;
    int shot_ticks = 0;
    while (world->phase != PHASE_OVER) {
        int count = think(bots, &arena, world, view, orders);
        step_run(&(struct step){world, &arena}, orders, count);
        hash = hash * 31 + world_hash(world);
        shot_ticks += world->shot_count > 0;
    }

    printf("%-12s %016" PRIx64 " after %d ticks, %d with shots out\n", label, hash, world->tick,
           shot_ticks);
    free(world);
    free(view);
}

int main(void)
{
    struct error error;
    struct catalog *catalog = catalog_load("assets", "", &error);
    if (catalog == NULL) {
        fprintf(stderr, "%s\n", error.text);
        return EXIT_FAILURE;
    }

    play(&catalog->rules, "sea", (struct game_options){.mode = MODE_STANDARD});
    play(&catalog->rules, "rough ocean",
         (struct game_options){.mode = MODE_DEATHMATCH,
                               .hit_points = true,
                               .coastlines = true,
                               .volcanoes = true,
                               .large_ocean = true});
    play(&catalog->rules, "land",
         (struct game_options){.mode = MODE_DEATHMATCH, .theatre = THEATRE_LAND, .teams = true});

    struct game_options conquest = {.mode = MODE_CONQUEST,
                                    .teams = true,
                                    .is_expanded = true,
                                    .has_zones = true,
                                    .hit_points = true};
    play(&catalog->rules, "sea zones", conquest);
    conquest.theatre = THEATRE_LAND;
    conquest.map = catalog->rules.expansion.lineups[THEATRE_LAND].maps[0];
    play(&catalog->rules, "land zones", conquest);
    catalog_free(catalog);
    return EXIT_SUCCESS;
}
