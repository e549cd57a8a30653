#include "client/model/war_battle.h"

#include "base/text.h"
#include "client/model/war_words.h"
#include "room/sim/mode.h"

/* A roster may seat a player on another side than their own. */
static int fighting_side(const struct client *client)
{
    return client->play != NULL ? play_own_side(client->play) : NO_SIDE;
}

const char *war_battle_region_name(const struct client *client)
{
    int region = war_room_region(client);
    return region != NO_REGION ? client->war.view.regions[region].name : NULL;
}

struct banner war_battle_cause(const struct client *client)
{
    struct banner line = {TONE_PLAIN};
    if (war_room_region(client) == NO_REGION) {
        return line;
    }

    const struct region_listing *region = &client->war.view.regions[war_room_region(client)];
    int side = fighting_side(client);
    if (side == NO_SIDE) {
        TEXT_FORMAT(line.text, "The battle for %s", region->name);
    } else {
        TEXT_FORMAT(line.text, "%s %s for %s", region->owner == side ? "Defending" : "Attacking",
                    region->name, war_words_faction(client, side));
    }
    return line;
}

struct banner war_battle_leaving_cost(const struct client *client)
{
    int side = fighting_side(client);
    if (war_room_region(client) == NO_REGION || side == NO_SIDE) {
        return (struct banner){TONE_PLAIN};
    }

    const struct world *world = client->play->prediction.after;
    const struct mode_design *mode = mode_get(client->play->settings.mode);
    if (mode->side_score(world, side) < mode->side_score(world, other_side(side))) {
        return (struct banner){TONE_BAD, "Your side is behind, so leaving now counts as a loss."};
    }
    return (struct banner){TONE_PLAIN, "Leaving while your side is behind counts as a loss."};
}

static struct banner describe_outcome(const struct client *client,
                                      const struct battle_result *result)
{
    const char *region = client->war.view.regions[result->region].name;
    const char *winner = war_words_faction(client, MAX(result->winner - 1, 0));
    struct banner line = {result->winner - 1 == fighting_side(client) ? TONE_GOOD : TONE_BAD};

    switch ((enum war_effect)result->effect) {
    case WAR_WEAKENED:
        TEXT_FORMAT(line.text, "%s gains ground in %s", winner, region);
        break;
    case WAR_STRENGTHENED:
        TEXT_FORMAT(line.text, "%s holds %s", winner, region);
        break;
    case WAR_TAKEN:
        TEXT_FORMAT(line.text, "%s takes %s!", winner, region);
        break;
    case WAR_SEASON_ENDED:
        TEXT_FORMAT(line.text, "%s takes %s, and wins the season!", winner, region);
        break;
    default:
        line.tone = TONE_PLAIN;
        TEXT_FORMAT(line.text, "Nothing changes in %s", region);
        break;
    }
    return line;
}

static struct banner describe_advice(const struct client *client,
                                     const struct battle_result *result)
{
    static const char *const reasons[WAR_EFFECT_COUNT] = {
        [WAR_UNDECIDED] = "The battle was cut short, or only bots and idle players fought.",
        [WAR_TOO_LATE] = "The season ended before the battle did.",
        [WAR_DRAWN] = "The battle was a draw.",
        [WAR_SPENT] = "The winners have gained all that they can from bots today.",
        [WAR_TAKEN] = "The front has moved.",
        [WAR_SEASON_ENDED] = "The map starts again, and everyone picks a side.",
    };

    struct banner line = {TONE_PLAIN};
    const struct war_side *winner = &client->war.view.sides[MAX(result->winner - 1, 0)];
    int worth = result->against_bots ? winner->worth_against_bots : winner->worth;
    if (reasons[result->effect] != NULL) {
        TEXT_COPY(line.text, reasons[result->effect]);
    } else if (result->effect == WAR_WEAKENED && worth >= result->hold_after) {
        TEXT_COPY(line.text, "One more such win takes it.");
    } else if (result->effect == WAR_WEAKENED && worth > 0) {
        TEXT_FORMAT(line.text, "%d more such wins take it.", (result->hold_after - 1) / worth + 1);
    } else if (worth == 0) {
        TEXT_COPY(line.text, reasons[WAR_SPENT]);
    }
    return line;
}

struct battle_report war_battle_report(const struct client *client)
{
    const struct battle_result *result = war_last_result(client);
    if (result == NULL) {
        struct battle_report report = {.region = war_room_region(client)};
        if (report.region != NO_REGION) {
            report.outcome = (struct banner){TONE_WAITING, "Waiting for word from the front..."};
        }
        return report;
    }

    struct battle_report report = {
        .region = result->region,
        .has_holds = result->hold_before > 0,
        .owner_before = client->war.view.regions[result->region].owner,
        .owner_after = client->war.view.regions[result->region].owner,
        .hold_before = result->hold_before,
        .hold_after = result->hold_after,
        .outcome = describe_outcome(client, result),
        .advice = describe_advice(client, result),
    };

    /* The map may have moved on since, so the result has the last word on whose the region was. */
    int winner = MAX(result->winner - 1, 0);
    if (result->effect == WAR_STRENGTHENED) {
        report.owner_before = report.owner_after = winner;
    } else if (result->effect == WAR_WEAKENED) {
        report.owner_before = report.owner_after = other_side(winner);
    } else if (result->effect == WAR_TAKEN || result->effect == WAR_SEASON_ENDED) {
        report.owner_before = other_side(winner);
        report.owner_after = winner;
    }
    return report;
}
