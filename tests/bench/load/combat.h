/* A simulated player's orders, which are random and about as many as a person's. */
#pragma once

#include "tests/bench/load/crowd.h"

void combat_act(struct load_client *load_client);
