/* Writes visits. Triggers count them into the table `activity`. */
#pragma once

#include "shardd/store/sql.h"

/* The numbers are part of the handover. */
enum way_in {
    WAY_UNKNOWN, /* they were online already when the shard was upgraded from the first release */
    WAY_NATIVE,  /* a client that doesn't say what it is */
    WAY_TERMINAL,
    WAY_WINDOW,
    WAY_PROGRAM,
    WAY_SSH,
    WAY_WEB,
    WAY_IN_COUNT
};

struct visit_row {
    int64_t started_s; /* 0 for no visit */
    int32_t tag;
    enum way_in way;
    int64_t seen_s;
    bool is_over;
    int32_t online_at_start; /* in the whole cluster */
    int32_t online_when_seen;
};

/* Adds it or brings it up to date, so a write that is lost is made good by the next. */
void visit_rows_write(struct database *database, int64_t player, const struct visit_row *visit);
