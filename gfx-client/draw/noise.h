/* Irregularity for pictures, which is the same each time. It goes from 0 to 1. */
#pragma once

#include "client/scene/scene.h"

float noise_chance(int x, int y);

/* Smooth, with features of about this size. */
float noise_at(struct spot spot, float size);

/* Noise has a grain along its axes, which layers hide by each being turned from the last. */
struct spot noise_turn(struct spot spot);
