/* How the database names a season of a campaign. */
#pragma once

#include "base/text.h"
#include "room/war/campaign.h"

struct season_id {
    char text[CAMPAIGN_KEY_SIZE + 12];
};

static inline struct season_id season_id_of(const char *campaign_key, int32_t season)
{
    struct season_id id;
    TEXT_FORMAT(id.text, "%s/%d", campaign_key, season);
    return id;
}
