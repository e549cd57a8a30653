#include "gfx-client/draw/noise.h"

float noise_chance(int x, int y)
{
    uint32_t value = (uint32_t)x * 0x9E3779B1U ^ (uint32_t)y * 0x85EBCA77U;
    value = (value ^ value >> 15) * 0x2C1B3C6DU;
    return (float)((value ^ value >> 13) & 0xFFFF) / 0xFFFF;
}

float noise_at(struct spot spot, float size)
{
    float x = spot.x / size + 4096;
    float y = spot.y / size + 4096;
    int column = (int)x;
    int row = (int)y;
    x -= (float)column;
    y -= (float)row;
    x *= x * (3 - 2 * x);
    y *= y * (3 - 2 * y);
    return (noise_chance(column, row) * (1 - x) + noise_chance(column + 1, row) * x) * (1 - y) +
           (noise_chance(column, row + 1) * (1 - x) + noise_chance(column + 1, row + 1) * x) * y;
}

struct spot noise_turn(struct spot spot)
{
    return (struct spot){0.8F * spot.x + 0.6F * spot.y, 0.8F * spot.y - 0.6F * spot.x};
}
