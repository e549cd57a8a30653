/* The part of the results that tells what a battle did to the war's map. */
#pragma once

#include "client/model/war_battle.h"
#include "tui-client/draw/painter.h"

enum {
    BRIEF_REPORT_ROWS = 2
};

/* A box with the map, for beside the scores. */
void battle_report_draw(const struct painter *painter, struct rect box,
                        const struct battle_report *report);

/* For a terminal that has no room for that. */
void battle_report_draw_brief(struct canvas *canvas, struct rect area,
                              const struct battle_report *report);
