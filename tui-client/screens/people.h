/* The list of people, over the shard's latest answers. */
#pragma once

#include "tui-client/draw/painter.h"

void people_draw(const struct painter *painter, struct rect area);
