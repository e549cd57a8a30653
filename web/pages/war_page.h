/* /war: the map, the season and those before it. */
#pragma once

#include "web/pages/site.h"

site_handler war_page;
