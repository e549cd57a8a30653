/* The lines of chat that go with a report. */
#pragma once

#include "shardd/records/conduct/reports.h"
#include "shardd/social/talk.h"

/* The latest that the reporter could see, oldest first, but for their private lines with anyone
 * other than the target. Returns how many. */
int evidence_gather(const struct talk *talk, const struct player *reporter, const char *target,
                    struct chat_line lines[MAX_REPORT_LINES]);
