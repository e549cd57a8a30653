/* Reads the rows under a campaign's [picture], and finds a place for each region's label. */
#pragma once

#include "room/catalog/section.h"
#include "room/war/campaign.h"

#define PICTURE_REGION_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

/* `letters` has each region's, in their order. */
bool campaign_picture_read(struct campaign *campaign, const char *letters,
                           const struct document *document, struct error *error);
