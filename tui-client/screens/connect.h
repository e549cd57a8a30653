/* Draws the wait for a shard, or its refusal. */
#pragma once

#include "tui-client/draw/painter.h"

void connect_draw(const struct painter *painter, struct rect area);
