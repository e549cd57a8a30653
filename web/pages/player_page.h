/* /players/NAME, or /players/?name=NAME from a form. */
#pragma once

#include "web/pages/site.h"

site_handler player_page;
