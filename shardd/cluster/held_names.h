/* The names that this shard's players and logins are using, and those that Redis has yet to hear
 * are free. */
#pragma once

#include <sys/queue.h>

#include "base/index.h"
#include "shardd/cluster/membership.h"
#include "shardd/cluster/redis_messages.h"

struct held_names {
    struct membership *membership;
    LIST_HEAD(, held_name) all;
    struct index by_name;
};

enum name_use {
    NAME_WANTED, /* by a login that has no lease yet */
    NAME_LEASED,
    NAME_USES
};

struct lease_name held_names_hash(const char *folded);

/* `change` is 1 or -1. */
void held_names_count(struct held_names *names, const struct lease_name *name, enum name_use use,
                      int change);

/* It goes out as a release does. The name must be in use. */
void held_names_add_ticket(struct held_names *names, const struct ticket *ticket);

/* A name may be let go only with or after the entry that claims it, so that whoever takes it next
 * waits for that. So a sync marks the releases before it reads the outbox, and reports the marked
 * ones if it sends all that it found there. The caller frees the report. */
void held_names_mark_releases(struct held_names *names);
void held_names_report(struct held_names *names, bool may_release, struct lease_report *report);
void held_names_free_report(struct lease_report *report);

/* For when Redis will be told all of them afresh. */
void held_names_drop_releases(struct held_names *names);
