/* Compiles expansion/campaign.txt, after everything that it may name. */
#pragma once

#include "room/catalog/section.h"
#include "room/war/campaign.h"

bool campaign_file_compile(struct campaign *campaign, const struct ruleset *rules,
                           const struct document *document, struct error *error);
