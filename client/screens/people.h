/* The list of people: who is online and where, a page at a time, under the player's own row. */
#pragma once

#include "client/model/person_row.h"
#include "client/ui/app.h"

extern const struct screen_type screen_people;

struct people_view {
    char aside[NAME_SIZE + 48];
    int row_count;
    const char *empty_text; /* why nobody else is listed, or NULL */
    int page;               /* from 1 */
    int page_count;
};

void people_describe(const struct app *app, struct people_view *view);
struct person_row people_get_row(const struct app *app, int index);

/* While it is up: keeps the list fresh, and the cursor on the same person. */
void people_follow(struct app *app);
