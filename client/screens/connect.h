/* Waiting for a shard, and what to do when it has said no or has gone. */
#pragma once

#include "client/ui/app.h"

extern const struct screen_type screen_connect;

struct caption {
    char title[NAME_SIZE + 32];
    char text[SIZE_OF_MEMBER(struct client, farewell_text)];
    bool has_progress;
    double progress; /* of a download, from 0 to 1 */
};

void connect_describe(const struct app *app, struct caption *caption);

/* While it is up: asks at once for the code or the name without which there is no way in. */
void connect_follow(struct app *app);
