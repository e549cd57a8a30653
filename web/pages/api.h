/* The routes that answer with JSON, and with a replay. */
#pragma once

#include "web/pages/site.h"

site_handler api_status;
site_handler api_rooms;
site_handler api_top;
site_handler api_player;
site_handler api_match;
site_handler api_war;
site_handler api_replay;

/* {"error": words} */
void api_refuse(struct http_reply *reply, unsigned status, const char *words);
