/* Acts on what the shard has said, and chooses which screen is up. */
#pragma once

#include "client/ui/app.h"

void router_follow_client(struct app *app);

/* After any keys: steers, sends what is due, and returns when it next needs to. */
int64_t router_advance(struct app *app);

/* Before each frame is drawn. */
void router_prepare_frame(struct app *app);
