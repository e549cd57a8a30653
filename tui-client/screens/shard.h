/* Draws the shard screen. */
#pragma once

#include "tui-client/draw/painter.h"

void shard_draw(const struct painter *painter, struct rect area);
