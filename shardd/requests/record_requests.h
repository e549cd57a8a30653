/* Requests that the store answers. */
#pragma once

#include "shardd/requests/handler.h"

request_handler request_stats;
request_handler request_profile;
request_handler request_leaderboard;
request_handler request_replays;
request_handler request_replay;
request_handler request_code;
request_handler request_save_options;
request_handler request_export;
request_handler request_forget;
