/* The habits of simulated players who leave or are refused, and come back. */
#pragma once

#include "tests/bench/load/crowd.h"

/* Leaves when its stay is over or its room has closed under it, and soon logs in again. */
void comeback_churn(struct load_client *load_client);

/* Asks again for whatever an overloaded shard has refused. */
void comeback_persist(struct load_client *load_client);
