/* Bots against bots, in whole seeded matches by the shipped rules. HULLDOWN_MATCHES=n plays n on
 * each map and also checks the balance, which a few matches can't show. */
#include "room/catalog/catalog.h"
#include "room/settings/game_options.h"
#include "room/settings/offer.h"
#include "room/settings/room_preset.h"
#include "room/sim/zone.h"
#include "tests/support/bot_battle.h"

enum {
    FEW_MATCHES = 4,
    ENOUGH_FOR_BALANCE = 200,
    DUELS = 80,
    MOST_VEHICLES = 8,
    STUCK_RADIUS = 15 * UNIT,
    MOST_STUCK_TICKS = 5 * TICKS_PER_S,
};

enum feat {
    FEAT_FRAGS,
    FEAT_SURVIVAL,
    FEAT_ZONES,
    FEAT_COUNT
};

struct entry {
    struct room_settings settings;
    preset_id presets[MOST_VEHICLES];
    int crews[MOST_VEHICLES]; /* beside the driver */
};

struct tally {
    int side_wins[TEAM_SIDES];
    int faction_wins[TEAM_SIDES];
    int32_t longest_stuck;
    int feats[MAX_PRESETS][FEAT_COUNT];
    int entries[MAX_PRESETS];
};

/* Where a vehicle has been since when. */
struct stay {
    struct point at;
    int32_t tick;
};

static const struct ruleset *rules(void)
{
    return &test_catalog()->rules;
}

static int match_count(void)
{
    const char *count = getenv("HULLDOWN_MATCHES");
    return count != NULL ? (int)strtol(count, NULL, 10) : FEW_MATCHES;
}

static struct room_settings settings_of(enum room_preset preset)
{
    const struct room_settings classic = {.size = 6, .rounds = 1, .time_per_round = 120};
    return room_preset_settings(preset, rules(), &classic);
}

/* To wait in a zone is to hold it, and not to be stuck. */
static void watch_stays(const struct battle *battle, struct stay *stays, struct tally *tally)
{
    const struct world *world = battle->world;
    for (int i = 0; i < world->vehicle_count; i++) {
        struct point at = world->vehicles[i].motion.at;
        if (!battle_alive(battle, i) || world->phase != PHASE_PLAY ||
            !point_within(at, stays[i].at, STUCK_RADIUS) ||
            (battle->arena.options.has_zones && zone_at(&battle->arena, at) >= 0)) {
            stays[i] = (struct stay){at, world->tick};
        }
        tally->longest_stuck = MAX(tally->longest_stuck, world->tick - stays[i].tick);
    }
}

/* Returns the winning side, or NO_SIDE. */
static int count_events(const struct battle *battle, struct tally *tally)
{
    int winner = NO_SIDE;
    for (int i = 0; i < battle->events.count; i++) {
        const struct event *event = &battle->events.events[i];
        if (event->kind == EVENT_DESTROYED) {
            tally->feats[battle->vehicles[event->victim].preset][FEAT_SURVIVAL]--;
        }
        if (event->kind == EVENT_DESTROYED && event->scores) {
            tally->feats[battle->vehicles[event->actor].preset][FEAT_FRAGS]++;
        }
        for (int v = 0; event->kind == EVENT_ZONE_TAKEN && v < battle->world->vehicle_count; v++) {
            tally->feats[battle->vehicles[v].preset][FEAT_ZONES] +=
                (event->takers & vehicle_bit(v)) != 0;
        }
        if (event->kind == EVENT_ROUND_OVER) {
            winner = event->outcome.winning_side;
        }
    }
    return winner;
}

static struct battle *begin(const struct entry *entry, uint32_t seed, struct tally *tally)
{
    const char *presets[MOST_VEHICLES];
    int crews[MOST_VEHICLES];
    for (int i = 0; i < entry->settings.size; i++) {
        presets[i] = rules()->presets[entry->presets[i]].id;
        crews[i] = 1 + entry->crews[i];
        tally->entries[entry->presets[i]]++;
    }
    return battle_of_crews(game_options_from(&entry->settings, entry->settings.size), seed, presets,
                           crews);
}

static int play(const struct entry *entry, uint32_t seed, struct tally *tally)
{
    struct battle *battle = begin(entry, seed, tally);
    struct bot_battle *game = bot_battle_new(battle, seed);
    struct stay stays[MOST_VEHICLES] = {0};

    int winner = NO_SIDE;
    while (battle->rounds_over == 0) {
        bot_battle_step(game);
        watch_stays(battle, stays, tally);
        winner = count_events(battle, tally);
    }
    return winner;
}

/* The sides change vehicles, and so factions, in every other match. */
static void hold_tournament(struct room_settings settings, const char *name, struct tally *tally)
{
    struct entry entry = {.settings = settings};
    entry.settings.size = MIN(settings.size, offer_spawn_points(rules(), &settings));
    memset(tally->side_wins, 0, sizeof tally->side_wins);
    memset(tally->faction_wins, 0, sizeof tally->faction_wins);
    tally->longest_stuck = 0;

    for (int match = 0; match < match_count(); match++) {
        for (int i = 0; i < entry.settings.size; i++) {
            entry.presets[i] = offer_standard_preset(rules(), &settings, i ^ match % 2);
        }
        int winner = play(&entry, (uint32_t)match + 1, tally);
        if (winner != NO_SIDE) {
            tally->side_wins[winner]++;
            tally->faction_wins[winner ^ match % 2]++;
        }
    }
    print_message("%-16s sides %3d:%-3d factions %3d:%-3d stuck %.1f s\n", name,
                  tally->side_wins[0], tally->side_wins[1], tally->faction_wins[0],
                  tally->faction_wins[1], (double)tally->longest_stuck / TICKS_PER_S);
}

static bool is_even(const int wins[TEAM_SIDES])
{
    int decided = wins[0] + wins[1];
    return match_count() < ENOUGH_FOR_BALANCE ||
           (decided > 0 && MAX(wins[0], wins[1]) * 100 <= decided * 60);
}

static bool is_sound(const struct tally *tally)
{
    return tally->longest_stuck <= MOST_STUCK_TICKS && is_even(tally->side_wins) &&
           is_even(tally->faction_wins);
}

static double feat_rate(const struct tally *tally, int preset, enum feat feat)
{
    return (double)tally->feats[preset][feat] / tally->entries[preset];
}

static bool leads_in_everything(const struct tally *tally, int preset)
{
    for (int rival = 0; rival < rules()->preset_count; rival++) {
        for (enum feat feat = 0; feat < FEAT_COUNT && tally->entries[rival] > 0; feat++) {
            if (feat_rate(tally, rival, feat) > feat_rate(tally, preset, feat)) {
                return false;
            }
        }
    }
    return true;
}

TEST(conquest_on_land_is_even_and_keeps_moving)
{
    struct room_settings settings = settings_of(PRESET_CONQUEST);
    struct tally tally = {0};
    int unsound = 0;
    for (settings.map = 0; settings.map < rules()->map_count; settings.map++) {
        hold_tournament(settings, rules()->maps[settings.map].name, &tally);
        unsound += !is_sound(&tally);
    }

    for (int i = 0; i < rules()->preset_count; i++) {
        if (tally.entries[i] > 0) {
            print_message("%-16s %.1f frags, %.1f losses and %.1f zones a match\n",
                          rules()->presets[i].name, feat_rate(&tally, i, FEAT_FRAGS),
                          -feat_rate(&tally, i, FEAT_SURVIVAL), feat_rate(&tally, i, FEAT_ZONES));
            unsound += match_count() >= ENOUGH_FOR_BALANCE && leads_in_everything(&tally, i);
        }
    }
    assert_int_equal(unsound, 0);
}

TEST(conquest_at_sea_is_even_and_keeps_moving)
{
    struct room_settings settings = settings_of(PRESET_BRAWL);
    struct tally tally = {0};
    settings.mode = MODE_CONQUEST;
    settings.teams = true;
    hold_tournament(settings, "Conquest at sea", &tally);
    assert_true(is_sound(&tally));
}

TEST(no_submarine_jams_against_the_edge)
{
    struct tally tally = {0};
    hold_tournament(settings_of(PRESET_CLASSIC), "Hunt", &tally);
    assert_between(tally.longest_stuck, 0, MOST_STUCK_TICKS);
    hold_tournament(settings_of(PRESET_BRAWL), "Brawl", &tally);
    assert_between(tally.longest_stuck, 0, MOST_STUCK_TICKS);
}

TEST(a_crew_beats_a_lone_driver)
{
    const struct lineup *lineup = &rules()->expansion.lineups[THEATRE_LAND];
    struct entry entry = {.settings = settings_of(PRESET_CONQUEST)};
    struct tally tally = {0};
    int wins = 0;
    entry.settings.mode = MODE_STANDARD;
    entry.settings.size = 2;

    for (int duel = 0; duel < DUELS; duel++) {
        int crewed = duel % 2;
        entry.presets[0] = entry.presets[1] = lineup->presets[duel / 2 % lineup->preset_count];
        entry.crews[crewed] = MAX_SEATS - 1;
        entry.crews[!crewed] = 0;
        wins += play(&entry, (uint32_t)duel + 1, &tally) == crewed;
    }
    print_message("the crew won %d of %d\n", wins, DUELS);
    assert_between(wins, 0.65 * DUELS, DUELS);
}

/* In nothing that a gunner weighs is the first the worse. */
static bool outclasses(const struct weapon *first, const struct weapon *second)
{
    return first->launch == second->launch && first->action == second->action &&
           first->damage >= second->damage && first->load_time <= second->load_time &&
           first->speed >= second->speed && first->piercing >= second->piercing &&
           first->blast_radius >= second->blast_radius && first->guidance >= second->guidance;
}

TEST(no_weapon_outclasses_another_that_the_same_vehicle_carries)
{
    for (const struct preset *preset = rules()->presets;
         preset < rules()->presets + rules()->preset_count; preset++) {
        for (int a = 0; a < preset->mount_count * WEAPONS_PER_MOUNT; a++) {
            for (int b = 0; b < preset->mount_count * WEAPONS_PER_MOUNT; b++) {
                weapon_id first =
                    preset->mounts[a / WEAPONS_PER_MOUNT].weapons[a % WEAPONS_PER_MOUNT];
                weapon_id second =
                    preset->mounts[b / WEAPONS_PER_MOUNT].weapons[b % WEAPONS_PER_MOUNT];
                if (first != second && first != WEAPON_NONE && second != WEAPON_NONE &&
                    outclasses(&rules()->weapons[first], &rules()->weapons[second])) {
                    fail_msg("%s outclasses %s", rules()->weapons[first].name,
                             rules()->weapons[second].name);
                }
            }
        }
    }
}
