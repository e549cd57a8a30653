/* Keeps a name online on one shard at a time. A login first takes the name's lease, and waits until
 * this shard has heard all that the others had said by then. */
#pragma once

#include "shardd/cluster/held_names.h"

struct leases {
    struct membership *membership;
    struct held_names *names;
    TAILQ_HEAD(, lease) all; /* of logins; a player's is only counted among the names */
};

void leases_ask(struct leases *leases, const struct lease_request *request);

/* Returns when it next needs to. */
int64_t leases_advance(struct leases *leases);

/* Those that are undecided get CLEARANCE_CANCELLED. */
void leases_cancel_all(struct leases *leases);
