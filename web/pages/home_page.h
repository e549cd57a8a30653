/* /: what this is, who is playing, and how to join. */
#pragma once

#include "web/pages/site.h"

site_handler home_page;
