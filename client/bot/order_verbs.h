/* The verbs that give orders, for a player who has a seat in a living vehicle. The world would
 * ignore an order that a seat can't give, so these say why instead. */
#pragma once

#include "client/bot/verb.h"

verb_handler verb_speed, verb_steer, verb_aim, verb_select, verb_load, verb_fire, verb_call,
    verb_mark, verb_waypoint;
