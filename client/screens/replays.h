/* The player's recent matches, each to be played again. */
#pragma once

#include "client/ui/app.h"

extern const struct screen_type screen_replays;

/* Opens a replay once it has arrived whole. */
void replays_follow(struct app *app);

/* For any table of matches: its columns, with the progress of a fetch, and one of its rows. */
void replays_describe_table(const struct app *app, struct page *page);
void replays_describe_listing(const struct replay_listing *listing, struct page_row *row);
