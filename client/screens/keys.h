/* Rebinding the keys of a match. */
#pragma once

#include "client/ui/app.h"

extern const struct screen_type screen_keys;
