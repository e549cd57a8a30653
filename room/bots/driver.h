/* A bot in a driver's seat: it finds a way around the walls and, in a fight, keeps its thickest
 * armour to the enemy and stays as far off as its crew can still see. */
#pragma once

#include "room/bots/thought.h"

void driver_think(struct thought *thought);
