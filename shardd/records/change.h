/* How this floor reports what it writes, so that a cluster can share it. Each report is made inside
 * the transaction, straight after the write. The tables in shardd/cluster/log/shared_tables.c need
 * none. On the store thread. */
#pragma once

#include "shardd/store/sql.h"

enum change_kind {
    CHANGE_NAME,      /* `account` has been registered */
    CHANGE_NAME_LOST, /* it has lost its name to an earlier claim */
    CHANGE_RENAME,    /* an admin has given it another */
    CHANGE_CHOICES,   /* when it was last seen, or its options, faction or vehicle */
    CHANGE_ADMIN,     /* its rights */
    CHANGE_KEY,       /* it has gained `key` */
    CHANGE_KEY_GONE,  /* it has lost `key` */
    CHANGE_CODE,      /* it has a new code */
    CHANGE_CODE_GONE, /* or none any more */
    CHANGE_ERASURE,   /* reported before the write, while the account is still there */
    CHANGE_SANCTION,
    CHANGE_SANCTION_KEYS,
    CHANGE_SANCTION_GONE,
    CHANGE_ROUND,
    CHANGE_WAR_MOVE, /* `move` is its row's id */
    CHANGE_KIND_COUNT
};

struct change {
    enum change_kind kind;
    int64_t account;
    union {
        const uint8_t *key;
        const struct sanction *sanction;
        const struct round_result *round;
        int64_t move;
    };
};

struct change_listener {
    void (*take)(struct database *database, const struct change *change);
    bool rates_rounds; /* so this floor leaves ratings alone */
};

static inline void change_report(struct database *database, struct change change)
{
    if (database->listener != NULL) {
        database->listener->take(database, &change);
    }
}
