/* The page that holds the game, and the socket behind it. On a private shard they tell nothing. */
#pragma once

#include "web/pages/site.h"

site_handler play_page;
site_handler play_watch_page;
site_handler play_socket;
