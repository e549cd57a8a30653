/* hulldown --check: whether this name, key and these assets get in. And --verify. */
#pragma once

#include "client/native/launch.h"

bool check_run(const struct launch *launch, struct error *error);
