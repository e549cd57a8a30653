/* Whether a campaign's regions, each sound in itself, make a war that both sides can win. */
#pragma once

#include "room/catalog/section.h"
#include "room/war/campaign.h"

/* `sections` has each region's, for the line of an error. */
bool campaign_check(const struct campaign *campaign, const struct ruleset *rules,
                    const struct section *const *sections, struct error *error);

/* Only warns, since a mod may reorder the tanks and leave the campaign alone. */
void campaign_check_tanks(const struct campaign *campaign, const struct ruleset *rules,
                          const struct section *head);
