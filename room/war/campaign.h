/* What a war is fought over: regions, their borders, a picture of them, and the numbers by which
 * battles change them. The catalog fills it in, after which any thread may read it. Members that
 * the file sets have that key's name. */
#pragma once

#include "proto/message.h"
#include "room/sim/arena/ruleset.h"
#include "room/sim/event.h"

enum {
    NO_REGION = -1,
    FULL_HOLD = 100,
    CAMPAIGN_KEY_SIZE = 17,
    MAX_GARRISONS = 8,

    MAX_PICTURE_COLUMNS = 160,
    MAX_PICTURE_ROWS = 60,
    PICTURE_OPEN_SEA = MAX_REGIONS,
    PICTURE_MOUNTAINS,
};

/* A bit for each, by its index. */
typedef uint32_t region_set;

struct region {
    char id[ASSET_ID_SIZE];
    char name[TITLE_SIZE];
    region_set neighbours;
    int first_owner; /* a side */
    bool home;

    int32_t theatre;
    int32_t map;     /* on land */
    int32_t islands; /* at sea, like the next two */
    bool coastlines;
    bool volcanoes;

    int label_column; /* the cell of the picture that lies deepest inside it */
    int label_row;
};

/* All in points of hold, but for the last. */
struct war_terms {
    int32_t first_hold;
    int32_t captured_hold;
    int32_t win;
    int32_t win_against_bots;
    int32_t daily_against_bots;
    int32_t busy_day; /* battles between people, beyond which each is worth less */
};

/* A cell is twice as tall as it is wide, as in a text editor. */
struct campaign_picture {
    int columns;
    int rows;
    uint8_t cells[MAX_PICTURE_ROWS][MAX_PICTURE_COLUMNS]; /* a region's index, or PICTURE_... */
};

struct campaign {
    char name[TITLE_SIZE];
    /* A hash of the regions' ids, borders and first owners. Each key has a war of its own. */
    char key[CAMPAIGN_KEY_SIZE];
    int factions[TEAM_SIDES];

    struct war_terms terms;
    int32_t battle_time; /* seconds */
    int32_t allies;      /* the least skill of the bots beside people who face only bots */
    int32_t garrisons[MAX_GARRISONS]; /* skills, one step from their home and onward */
    int garrison_count;

    struct region regions[MAX_REGIONS];
    int region_count; /* 0 if the assets have no campaign */
    struct campaign_picture picture;
};

/* By its id or its name, in any letter case. NO_REGION if there is none. */
int campaign_find_region(const struct campaign *campaign, const char *name);

/* NO_REGION if the side has none. */
int campaign_home(const struct campaign *campaign, int side);

/* Those that side 1 starts with. */
region_set campaign_first_owners(const struct campaign *campaign);

/* All that border on any of these, which may include some of them. */
region_set campaign_neighbours(const struct campaign *campaign, region_set regions);

/* The fewest borders between two regions, or -1 if no way leads there. */
int campaign_steps(const struct campaign *campaign, int from, int to);

/* The skill of a side's bots in a region, while no person fights beside them. */
int campaign_garrison(const struct campaign *campaign, int side, int region);

/* The empty set for NO_REGION. */
static inline region_set region_bit(int region)
{
    return region >= 0 ? UINT32_C(1) << region : 0;
}

static inline bool campaign_has_region(const struct campaign *campaign, int region)
{
    return region >= 0 && region < campaign->region_count;
}

static inline int other_side(int side)
{
    return 1 - side;
}
