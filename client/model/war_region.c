#include "client/model/war_region.h"

#include <limits.h>
#include <stdlib.h>

#include "base/text.h"
#include "room/settings/room_settings.h"

enum {
    MOST_FIGHTERS = 1000000, /* on a side, so that no sum of what a shard says overflows */
    CELL_ASPECT = 2,
    DETOUR_COST = 2 /* of a step across the wanted direction, against one along it */
};

int war_region_count_fighters(const struct region_listing *region)
{
    return MIN(region->fighters.first, MOST_FIGHTERS) + MIN(region->fighters.second, MOST_FIGHTERS);
}

static struct banner describe_battlefield(const struct client *client, const struct region *region)
{
    struct banner line = {TONE_PLAIN};
    if (region->theatre == THEATRE_LAND) {
        TEXT_FORMAT(line.text, "Tanks: %s", client->rules->maps[region->map].name);
    } else if (region->volcanoes) {
        TEXT_COPY(line.text, "Submarines: volcanoes");
    } else {
        TEXT_FORMAT(line.text, "Submarines: %s", region->islands > 0 ? "islands" : "open sea");
    }
    return line;
}

static struct banner describe_fighters(const struct region_listing *region, int own_side)
{
    const int32_t people[TEAM_SIDES] = {region->fighters.first, region->fighters.second};
    struct banner line = {TONE_GOOD};
    if (war_region_count_fighters(region) == 0) {
        line = (struct banner){TONE_PLAIN, "Nobody is fighting"};
    } else if (own_side == NO_SIDE) {
        TEXT_FORMAT(line.text, "In battle: %d v %d", people[0], people[1]);
    } else {
        TEXT_FORMAT(line.text, "%d of us, %d of them", people[own_side],
                    people[other_side(own_side)]);
    }
    return line;
}

static struct banner describe_stakes(const struct war_side *worths,
                                     const struct region_listing *region, int side)
{
    bool faces_people = (side == 0 ? region->fighters.second : region->fighters.first) > 0;
    int worth = MIN(faces_people ? worths->worth : worths->worth_against_bots, FULL_HOLD);

    struct banner line = {TONE_PLAIN};
    if (worth == 0) {
        line = (struct banner){TONE_WAITING, "Your side has won all that it can from bots today"};
    } else if (region->owner == side && region->hold == FULL_HOLD) {
        TEXT_COPY(line.text, "Its hold can rise no further");
    } else if (region->owner == side) {
        TEXT_FORMAT(line.text, "A win raises its hold to %d", MIN(region->hold + worth, FULL_HOLD));
    } else if (worth >= region->hold) {
        line = (struct banner){TONE_GOOD, "A win takes it"};
    } else {
        TEXT_FORMAT(line.text, "A win cuts its hold to %d", region->hold - worth);
    }
    return line;
}

/* Until the player has a side, it is seen from the one that they would be offered. */
static void describe_battle(struct region_details *details, const struct client *client, int index)
{
    const struct war_view *view = &client->war.view;
    const struct region_listing *region = &view->regions[index];
    int own_side = war_own_side(client);
    int side = own_side != NO_SIDE ? own_side : view->suggested_side;

    details->fighters = describe_fighters(region, own_side);
    TEXT_FORMAT(details->garrison.text, "Enemy bots: %s",
                room_skill_name(campaign_garrison(client->campaign, other_side(side), index)));
    if (own_side == NO_SIDE) {
        TEXT_FORMAT(details->stakes.text, "A win moves its hold by %d, or by %d against bots",
                    view->sides[side].worth, view->sides[side].worth_against_bots);
    } else {
        details->verb = region->owner == own_side ? "Defend" : "Attack";
        details->stakes = describe_stakes(&view->sides[side], region, side);
    }
}

struct region_details war_region_describe(const struct client *client, int region)
{
    const struct war_view *view = &client->war.view;
    const struct region_listing *listing = &view->regions[region];
    struct region_details details = {
        .name = listing->name,
        .owner = listing->owner,
        .hold = listing->hold,
        .is_home = listing->is_home,
        .is_front = listing->is_front,
        .verb = "Fight for",
        .battlefield = describe_battlefield(client, &client->campaign->regions[region]),
    };
    TEXT_FORMAT(details.status.text, "%s %s", listing->is_home ? "Home of" : "Held by",
                view->sides[listing->owner].name);

    if (listing->is_front) {
        describe_battle(&details, client, region);
    } else {
        TEXT_COPY(details.stakes.text, listing->is_home ? "A home can't be taken"
                                                        : "Behind the front, and safe for now");
    }
    return details;
}

static int64_t urgency_of(const struct region_listing *region, int own_side)
{
    if (!region->is_front) {
        return -1;
    }

    int64_t rank = 2 * (int64_t)war_region_count_fighters(region);
    if (region->owner != own_side) {
        rank++;
    }
    return rank * FULL_HOLD + FULL_HOLD - region->hold;
}

int war_region_most_urgent(const struct client *client)
{
    const struct war_view *view = &client->war.view;
    int side = war_own_side(client) != NO_SIDE ? war_own_side(client) : view->suggested_side;
    int best = 0;
    for (int i = 1; i < view->regions_count; i++) {
        if (urgency_of(&view->regions[i], side) > urgency_of(&view->regions[best], side)) {
            best = i;
        }
    }
    return best;
}

static int reading_place(const struct region *region)
{
    return region->label_row * MAX_PICTURE_COLUMNS + region->label_column;
}

int war_region_next_on_front(const struct client *client, int from, int way)
{
    const int places = MAX_PICTURE_ROWS * MAX_PICTURE_COLUMNS;
    const struct region *regions = client->campaign->regions;
    int best = from;
    int least = INT_MAX;
    for (int i = 0; i < client->campaign->region_count; i++) {
        int ahead = way * (reading_place(&regions[i]) - reading_place(&regions[from]));
        int distance = (ahead + places) % places;
        if (i != from && client->war.view.regions[i].is_front && distance < least) {
            best = i;
            least = distance;
        }
    }
    return best;
}

int war_region_toward(const struct campaign *campaign, int from, int right, int down)
{
    int best = from;
    int least = INT_MAX;
    for (int i = 0; i < campaign->region_count; i++) {
        int x = campaign->regions[i].label_column - campaign->regions[from].label_column;
        int y = (campaign->regions[i].label_row - campaign->regions[from].label_row) * CELL_ASPECT;
        int along = x * right + y * down;
        int across = abs(x * down - y * right);
        int cost = along + DETOUR_COST * across;
        if (along > 0 && across <= DETOUR_COST * along && cost < least) {
            best = i;
            least = cost;
        }
    }
    return best;
}
