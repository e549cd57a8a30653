/* /matches/ID: its rounds, and what they came to. */
#pragma once

#include "web/pages/site.h"

site_handler match_page;
