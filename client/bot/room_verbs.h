/* The verbs that make requests. Whether one is granted is for the shard to say. */
#pragma once

#include "client/bot/verb.h"

/* For a request without fields. */
verb_handler verb_signal;

verb_handler verb_ready, verb_point, verb_faction, verb_vehicle, verb_seat, verb_answer_swap,
    verb_climb_in;
verb_handler verb_set, verb_add_bot, verb_remove, verb_hand_over, verb_password, verb_start,
    verb_pause;
verb_handler verb_say, verb_unsay, verb_callout;
verb_handler verb_join, verb_play, verb_war;
