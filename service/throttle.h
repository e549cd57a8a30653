/* How often one address may connect, or ask for something. */
#pragma once

#include "proto/transport/address.h"

struct throttle;

/* An address may connect `burst` times at once, and then once in each interval. */
struct throttle *throttle_new(int burst, int interval_ms);
void throttle_free(struct throttle *throttle);

/* Counts a connection from an address_origin(), unless it is one too many. */
bool throttle_admit(struct throttle *throttle, const uint8_t origin[IP_SIZE], int64_t now_ms);

/* Counts so many more, for one that turned out to be costly. */
void throttle_charge(struct throttle *throttle, const uint8_t origin[IP_SIZE], int64_t count,
                     int64_t now_ms);
