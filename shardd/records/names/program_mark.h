/* The mark that makes a name a program's, for good. */
#pragma once

#include "shardd/store/sql.h"

/* A condition on an expression that is a player's id. */
#define SQL_IS_PROGRAM(id)                                                                       \
    "EXISTS (SELECT 1 FROM (SELECT player AS marked, mark FROM player_marks) WHERE marked = " id \
    " AND mark = 'program')"

#define SELECT_PROGRAMS "SELECT player FROM player_marks WHERE mark = 'program'"

void program_mark_set(struct database *database, int64_t id);

/* The database may be the first release's. */
bool program_mark_is_set(struct database *database, int64_t id);
