/* The strip that lies over any screen when something is wrong, or somebody is waiting. */
#pragma once

#include "client/ui/app.h"

/* What the player most needs to know about the link or their last request, or NULL. */
const char *alert_text(const struct app *app, char scratch[NOTICE_SIZE]);
