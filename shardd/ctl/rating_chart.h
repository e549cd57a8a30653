/* Draws `ratings`: how a player's rating has moved, round by round. */
#pragma once

#include <jansson.h>

#include "shardd/ctl/canvas.h"

void rating_chart_draw(const struct canvas *canvas, const json_t *rows);
