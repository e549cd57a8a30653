/* The shipped campaign's battlefields, fought over by bots. HULLDOWN_MATCHES=n plays n battles for
 * each figure and also checks the balance, which a few can't show. season_test's odds are fitted
 * to what this prints. */
#include "room/settings/game_options.h"
#include "room/settings/offer.h"
#include "room/settings/room_settings.h"
#include "room/war/battlefield.h"
#include "room/war/war_map.h"
#include "tests/support/bot_battle.h"

enum {
    ENOUGH_FOR_BALANCE = 200
};

/* One side has a bot that stands for a person, beside its allies. */
struct skills {
    enum bot_skill person;
    enum bot_skill allies;
    enum bot_skill enemies;
};

struct tally {
    int wins;
    int seconds;
    int timeouts;
};

static const struct campaign *campaign(void)
{
    return &test_catalog()->campaign;
}

static int battle_count(void)
{
    const char *count = getenv("HULLDOWN_MATCHES");
    return count != NULL ? (int)strtol(count, NULL, 10) : 1;
}

static struct battle *begin(int region, uint32_t seed)
{
    const struct ruleset *rules = &test_catalog()->rules;
    const struct room_settings classic = {0};
    struct room_settings settings = battlefield_settings(campaign(), region, rules, &classic);
    const char *presets[USUAL_SPAWN_POINTS];
    int crews[USUAL_SPAWN_POINTS];
    for (int i = 0; i < USUAL_SPAWN_POINTS; i++) {
        presets[i] = rules->presets[offer_standard_preset(rules, &settings, i)].id;
        crews[i] = 1;
    }
    return battle_of_crews(game_options_from(&settings, USUAL_SPAWN_POINTS), seed, presets, crews);
}

/* The person has the vehicle at spawn point `place`, and the tally is of that side. */
static void fight(int region, struct skills skills, int place, uint32_t seed, struct tally *tally)
{
    struct battle *battle = begin(region, seed);
    struct bot_battle *game = bot_battle_new(battle, seed);
    int side = battle->vehicles[place].side;
    for (int i = 0; i < game->bot_count; i++) {
        game->bots[i].skill = battle->vehicles[i].side == side ? skills.allies : skills.enemies;
    }
    game->bots[place].skill = skills.person;

    while (battle->rounds_over == 0) {
        bot_battle_step(game);
    }

    int seconds = battle->world->tick / TICKS_PER_S;
    tally->seconds += seconds;
    if (battle->winning_side == side) {
        tally->wins++;
    }
    if (seconds >= campaign()->battle_time) {
        tally->timeouts++;
    }
}

static bool is_first_with_its_battlefield(int index)
{
    const struct region *region = &campaign()->regions[index];
    for (const struct region *other = campaign()->regions; other < region; other++) {
        if (other->theatre == region->theatre && other->map == region->map &&
            other->islands == region->islands && other->coastlines == region->coastlines &&
            other->volcanoes == region->volcanoes) {
            return false;
        }
    }
    return true;
}

TEST(every_battlefield_is_even_and_is_won_on_points)
{
    const struct skills equals = {BOT_NORMAL, BOT_NORMAL, BOT_NORMAL};
    int count = battle_count();
    for (int region = 0; region < campaign()->region_count; region++) {
        if (!is_first_with_its_battlefield(region)) {
            continue;
        }

        struct tally tally = {0};
        for (int i = 0; i < count; i++) {
            fight(region, equals, 0, (uint32_t)(region * count + i + 1), &tally);
        }
        print_message("%-12s the first side won %d of %d, in %d s each; %d ran out of time\n",
                      campaign()->regions[region].name, tally.wins, count, tally.seconds / count,
                      tally.timeouts);
        assert_between(tally.timeouts, 0, 0.1 * count);
        if (count >= ENOUGH_FOR_BALANCE) {
            assert_between(tally.wins, 0.4 * count, 0.6 * count);
        }
    }
}

/* The person takes each spawn point by turns. */
static int percent_won(int region, enum bot_skill person, enum bot_skill garrison)
{
    struct skills skills = {person, (enum bot_skill)campaign()->allies, garrison};
    struct tally tally = {0};
    for (int i = 0; i < battle_count(); i++) {
        fight(region, skills, i % USUAL_SPAWN_POINTS, (uint32_t)i + 1, &tally);
    }
    return tally.wins * 100 / battle_count();
}

TEST(a_lone_novice_can_win_anywhere_on_the_first_front)
{
    struct war_map map = war_map_fresh(campaign(), 1);
    region_set targets = war_map_front(&map, campaign()) & war_map_regions_of(&map, 1);
    assert_int_not_equal(targets, 0);
    for (int region = 0; region < campaign()->region_count; region++) {
        if ((targets & region_bit(region)) != 0) {
            enum bot_skill garrison = (enum bot_skill)campaign_garrison(campaign(), 1, region);
            assert_between(percent_won(region, BOT_EASY, garrison), 80, 100);
        }
    }
}

TEST(harder_garrisons_are_beaten_less_often)
{
    static const char *const regions[] = {"millwater", "north-cape", "the-teeth"};
    if (battle_count() == 1) {
        skip();
    }

    for (int i = 0; i < COUNT_OF(regions); i++) {
        int region = campaign_find_region(campaign(), regions[i]);
        for (enum bot_skill person = 0; person < BOT_SKILL_COUNT; person++) {
            int easy = percent_won(region, person, BOT_EASY);
            int normal = percent_won(region, person, BOT_NORMAL);
            int hard = percent_won(region, person, BOT_HARD);
            print_message("%-12s one %-6s player beats easy %3d%%, normal %3d%%, hard %3d%%\n",
                          regions[i], room_skill_name(person), easy, normal, hard);
            assert_true(easy >= normal && easy > hard);
        }
    }
}
