/* Requests about the shard screen and chat. */
#pragma once

#include "shardd/requests/handler.h"

request_handler request_browse;
request_handler request_say;
request_handler request_unsay;
request_handler request_call_out;
request_handler request_set_away;
request_handler request_still_here;
request_handler request_people;
request_handler request_census;
request_handler request_commands;
