/* Keeps a name online on one shard at a time. A login first takes the name's lease, and waits until
 * this shard has heard all that the others had said by then. */
#pragma once

#include "shardd/cluster/cluster.h"
#include "shardd/sessions/session.h"

enum clearance {
    CLEARANCE_FULL,
    CLEARANCE_KNOWN_ONLY, /* without Redis: nothing may be claimed */
    CLEARANCE_ELSEWHERE,  /* the name is online on `holder` */
    CLEARANCE_CANCELLED,  /* the session has gone, or been told to dial again */
};

struct verdict {
    enum clearance clearance;
    bool asks_again; /* their ticket says that they were sent here for a room */
    char holder[SHARD_ID_SIZE];
};

typedef void verdict_handler(struct shard *shard, void *context, const struct verdict *verdict);

/* The handler is called once. One that `insists` waits for Redis for as long as a login can. */
void admission_ask(struct shard *shard, const struct session *session, const struct name *name,
                   const uint8_t ticket[TICKET_SIZE], bool insists, verdict_handler *handle,
                   void *context);

/* As a player comes or goes. */
void admission_count_player(struct shard *shard, const struct player *player, int change);

/* Has those who wait dial again, since a wait can't be handed to a new binary. */
void admission_turn_all_away(struct shard *shard);

/* What Redis knows a name by, which gives nothing away. */
void admission_lease_name(const char *shown, char text[LEASE_NAME_SIZE]);

/* For cluster.c. */
void admission_add_names(struct shard *shard, json_t *question, json_t *releases, bool may_release);
int64_t admission_advance(struct shard *shard);
