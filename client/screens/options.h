/* The player's options, each saved as it changes. */
#pragma once

#include "client/ui/app.h"

extern const struct screen_type screen_options;
