/* Requests to enter and leave rooms, and those of their members. */
#pragma once

#include "shardd/requests/handler.h"

request_handler request_create_room;
request_handler request_join_room;
request_handler request_quick_play;
request_handler request_join_war;
request_handler request_war;
request_handler request_watch;
request_handler request_leave_room;
request_handler request_set_ready;
request_handler request_change_settings;
request_handler request_add_bot;
request_handler request_hand_over;
request_handler request_remove_member;
request_handler request_set_password;
request_handler request_start_match;
request_handler request_end_match;
request_handler request_choose;
request_handler request_ask_swap;
request_handler request_answer_swap;
request_handler request_climb_in;
request_handler request_even_teams;
request_handler request_set_paused;
