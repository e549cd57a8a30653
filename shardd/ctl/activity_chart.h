/* Draws `activity`: whether the shard grows, when people are on, and whether newcomers return. */
#pragma once

#include <jansson.h>

#include "shardd/ctl/canvas.h"

void activity_chart_draw(const struct canvas *canvas, const json_t *rows);
