/* Runs a test once for each seed: 1 to the usual count, or those in HULLDOWN_SEEDS=FIRST-LAST. */
#pragma once

#include "tests/support/test.h"

void seeds_register(long usual_count, CMUnitTestFunction function);
uint64_t seeds_current(void **state);
