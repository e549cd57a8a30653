/* Players' reports of each other, with the chat that is their evidence. */
#pragma once

#include "proto/message.h"
#include "shardd/store/sql.h"

enum {
    MAX_REPORTS = 10000,
    MAX_REPORTS_AN_HOUR = 5, /* by one player */
    MAX_REPORTS_A_DAY = 15,
    REPORT_AGAIN_AFTER_S = 600, /* about the same player, while the last is open */
    MAX_REPORT_LINES = 60,
    MATCH_TEXT_SIZE = 2 * sizeof(struct match_id) + 1,
};

struct report {
    int64_t made_s;
    int64_t reporter;
    int64_t target;
    char reason[CHAT_SIZE];
    char match[MATCH_TEXT_SIZE]; /* "" for the last one that the two have just played together */
    const char *shard;           /* "" outside a cluster */
    const struct chat_line *lines;
    int line_count;
};

enum report_verdict {
    REPORT_WELCOME,
    REPORT_REPEATED,
    REPORT_TOO_SOON,
    REPORT_TOO_MANY,
};

enum report_verdict reports_check(struct database *database, const struct report *report);
void reports_add(struct database *database, const struct report *report);

/* A report is about its target, and about each name that shares a key with them. `reader` is an
 * account that must not see those about itself, or 0. */

/* [{id, reporter, target, reason, time}] of the open ones after an id, oldest first. */
json_t *reports_read_open(struct database *database, int64_t after_id, int64_t reader);

/* [{player}] of the accounts that one is about. */
json_t *reports_read_accused(struct database *database, int64_t id);

/* The same for one, with `match`, `shard`, `resolved`, `note` and `chat`. NULL if there is none. */
json_t *reports_read(struct database *database, int64_t id);

int64_t reports_count_open(struct database *database, int64_t reader);
int64_t reports_last_id(struct database *database);

/* Their accounts, or zeros if there is no such report. */
struct report_parties {
    int64_t reporter;
    int64_t target;
};
struct report_parties reports_read_parties(struct database *database, int64_t id, int64_t reader);

/* False unless it was open. */
bool reports_resolve(struct database *database, int64_t id, const char *note, int64_t now_s);

/* [{id, target}] of a player's that are resolved without their having heard, and noting that. */
json_t *reports_read_untold(struct database *database, int64_t reporter);
void reports_note_told(struct database *database, int64_t id);

/* Whether an open one needs the replay of this match. */
bool reports_cite_match(struct database *database, const char *match);

/* The second deletes some of those that were made before that. */
bool reports_exist_before(struct database *database, int64_t before_s);
void reports_expire(struct database *database, int64_t before_s, int most);
