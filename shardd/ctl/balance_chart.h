/* Draws `balance`: each share of wins as a bar from an even one, with how far it can be trusted. */
#pragma once

#include <jansson.h>

#include "shardd/ctl/canvas.h"

void balance_chart_draw(const struct canvas *canvas, const json_t *rows);
