/* The one interface to the other shards. A shard on its own has a cluster too, in which there are
 * no others and every lease is granted at once, so no caller asks which it is. Owned by the main
 * loop. */
#pragma once

#include "shardd/cluster/cluster_events.h"
#include "shardd/cluster/redis_port.h"
#include "shardd/common/context.h"
#include "shardd/records/conduct/alts.h"
#include "shardd/store/store.h"

struct cluster;
struct log_retention;

struct cluster_status {
    const char *words; /* "off", "ok", or what it is waiting for */
    bool is_sharing;   /* changes are reaching the others */
    int64_t unshared_changes;
};

struct cluster *cluster_new(const struct context *context, struct store *store,
                            struct cluster_events *events, const struct key_pair *key);

/* After the last answer from Redis, and once no player holds a name. */
void cluster_free(struct cluster *cluster);

/* Before the store starts. Without Redis it stays on its own, but one that has ever been in a
 * cluster keeps its outbox, for its return. */
bool cluster_start(struct cluster *cluster, struct redis_port *redis, struct error *error);

/* For simulations, which can't wait for weeks. */
void cluster_set_retention(struct cluster *cluster, const struct log_retention *retention);

/* Returns when it next needs to. */
int64_t cluster_advance(struct cluster *cluster);

/* For when Redis has become reachable. */
void cluster_sync_soon(struct cluster *cluster);
struct cluster_status cluster_status(const struct cluster *cluster);

/* Names. A login asks for one's lease, and a player holds it until they go. */
void cluster_ask_lease(struct cluster *cluster, const struct lease_request *request);
void cluster_cancel_leases(struct cluster *cluster);
void cluster_hold_name(struct cluster *cluster, const char *folded);
void cluster_release_name(struct cluster *cluster, const char *folded);

/* The shards. A pointer to one lasts until the main loop next waits. */
void cluster_describe_own(const struct cluster *cluster, struct remote_shard *own);
const struct remote_shard *cluster_next_other(const struct cluster *cluster,
                                              const struct remote_shard *after_or_null);

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument names a new variable */
#define CLUSTER_FOREACH_OTHER(other, cluster)                                                   \
    for (const struct remote_shard *other = cluster_next_other(cluster, NULL); (other) != NULL; \
         (other) = cluster_next_other(cluster, other))
/* NOLINTEND(bugprone-macro-parentheses) */

/* It changes with the other shards' rooms. */
uint32_t cluster_rooms_version(const struct cluster *cluster);

/* Each returns NULL if there is none. */
const struct remote_shard *cluster_find_shard(const struct cluster *cluster, const char *id);
const struct remote_shard *cluster_find_room(const struct cluster *cluster, const char *name);

/* Why a player can't be sent there, if at all. */
enum refusal cluster_check_destination(const struct cluster *cluster,
                                       const struct remote_shard *other);

/* Lets the holder of a key take a name that they hold here to that shard. */
void cluster_issue_ticket(struct cluster *cluster, const struct remote_shard *to,
                          const char *folded, const uint8_t key[KEY_SIZE], struct move *move);

bool cluster_trusts_gateway(const struct cluster *cluster, const uint8_t key[KEY_SIZE]);

/* Letters; see post.h. The first takes its letter over, and a NULL id stands for all the others. */
void cluster_send_letter(struct cluster *cluster, const char *shard_id, json_t *letter);
bool cluster_has_correspondents(const struct cluster *cluster);

/* Sends what waits, after everything in a turn that may have written one. Returns when it next
 * needs to. */
int64_t cluster_advance_post(struct cluster *cluster);

/* The same on every shard for one origin, and of no use without a shard's secret key. */
void cluster_hash_address(const struct cluster *cluster, const struct address *address,
                          char hash[ADDRESS_HASH_SIZE]);
