/* The rules of a battle for a region. */
#pragma once

#include "room/war/campaign.h"

/* `classic` is the shard's defaults. Who owns the region makes no difference. */
struct room_settings battlefield_settings(const struct campaign *campaign, int region,
                                          const struct ruleset *rules,
                                          const struct room_settings *classic);
