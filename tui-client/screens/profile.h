/* A player's profile: their totals beside a chart of their rating, over their recent matches. */
#pragma once

#include "tui-client/draw/painter.h"

void profile_draw(const struct painter *painter, struct rect area);
