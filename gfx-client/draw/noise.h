/* Irregularity for pictures, which is the same each time. Both go from 0 to 1. */
#pragma once

#include "client/scene/scene.h"

float noise_chance(int x, int y);

/* Smooth, with features of about this size. */
float noise_at(struct spot spot, float size);
