/* /activity: how many came in a period, who returned, and what wins. */
#pragma once

#include "web/pages/site.h"

site_handler activity_page;
