/* /top: a leaderboard, with links to the others. */
#pragma once

#include "web/pages/site.h"

site_handler top_page;
