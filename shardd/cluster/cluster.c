#include "shardd/cluster/cluster.h"

#include <sodium.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "proto/transport/network.h"
#include "shardd/cluster/lease.h"
#include "shardd/cluster/log/cluster_log.h"
#include "shardd/cluster/post.h"
#include "shardd/cluster/sync.h"

enum {
    /* Time for the connection to be made, so that the first sync doesn't count as a failure. */
    FIRST_SYNC_AFTER_MS = 200,
    CAUGHT_UP_WITHIN = 1000
};

struct cluster {
    struct membership membership;
    struct held_names names;
    struct leases leases;
    struct sync sync;
    struct post post;
};

struct cluster *cluster_new(const struct context *context, struct store *store,
                            struct cluster_events *events, const struct key_pair *key)
{
    struct cluster *cluster = memory_new(1, sizeof *cluster);
    cluster->membership = (struct membership){.context = context, .events = events};
    cluster->names.membership = &cluster->membership;
    cluster->leases = (struct leases){&cluster->membership, &cluster->names};
    TAILQ_INIT(&cluster->leases.all);
    sync_init(&cluster->sync, &cluster->membership, &cluster->names, store);
    post_init(&cluster->post, &cluster->membership, key);
    return cluster;
}

void cluster_free(struct cluster *cluster)
{
    leases_cancel_all(&cluster->leases);
    held_names_drop_releases(&cluster->names);
    remote_shards_free(&cluster->membership.shards);
    sync_destroy(&cluster->sync);
    post_destroy(&cluster->post);
    free(cluster);
}

/* The war was read before the log could bring it up to date. */
static bool start_log(struct cluster *cluster, bool rates_rounds, struct error *error)
{
    struct cluster_events *events = cluster->membership.events;
    if (!cluster_log_start(store_database(cluster->sync.store), rates_rounds, error)) {
        return false;
    }

    events->take_news(events, &(struct cluster_news){.has_war = true});
    return true;
}

bool cluster_start(struct cluster *cluster, struct redis_port *redis, struct error *error)
{
    struct membership *membership = &cluster->membership;
    if (redis == NULL) {
        return !cluster_log_is_kept(store_database(cluster->sync.store)) ||
               start_log(cluster, false, error);
    }

    membership->redis = redis;
    membership->state = CLUSTER_GATHERING;
    membership->sync_due_ms = membership->context->now_ms + FIRST_SYNC_AFTER_MS;
    TEXT_COPY(membership->id, membership->context->settings.shard_id);
    return start_log(cluster, true, error);
}

void cluster_set_retention(struct cluster *cluster, const struct log_retention *retention)
{
    cluster->sync.retention = *retention;
}

int64_t cluster_advance(struct cluster *cluster)
{
    if (cluster->membership.state == CLUSTER_OFF) {
        return NEVER_MS;
    }

    int64_t leases_ms = leases_advance(&cluster->leases);
    int64_t sync_ms = sync_advance(&cluster->sync);
    return MIN(leases_ms, sync_ms);
}

void cluster_sync_soon(struct cluster *cluster)
{
    cluster->membership.sync_due_ms = 0;
}

static const char *state_words(const struct cluster *cluster)
{
    const struct membership *membership = &cluster->membership;
    switch (membership->state) {
    case CLUSTER_OFF:
        return "off";
    case CLUSTER_DOWN:
        return membership->trouble.text;
    case CLUSTER_GATHERING:
        return "waiting for the other shards";
    default:
        break;
    }

    bool is_behind = membership->head - membership->position.index > CAUGHT_UP_WITHIN ||
                     membership->position.index < membership->extent.horizon;
    return cluster->sync.alignment != LOG_ALIGNED || is_behind ? "catching up" : "ok";
}

struct cluster_status cluster_status(const struct cluster *cluster)
{
    return (struct cluster_status){state_words(cluster), cluster->membership.state == CLUSTER_OPEN,
                                   cluster->sync.outbox_count};
}

void cluster_ask_lease(struct cluster *cluster, const struct lease_request *request)
{
    if (cluster->membership.state == CLUSTER_OFF) {
        request->take_verdict(request->context, &(struct verdict){CLEARANCE_FULL});
        return;
    }

    leases_ask(&cluster->leases, request);

    /* The shard that sent them here may have written about them. */
    if (!sodium_is_zero(request->ticket, TICKET_SIZE)) {
        cluster->post.due_ms = 0;
    }
}

void cluster_cancel_leases(struct cluster *cluster)
{
    leases_cancel_all(&cluster->leases);
}

void cluster_hold_name(struct cluster *cluster, const char *folded)
{
    struct lease_name name = held_names_hash(folded);
    held_names_count(&cluster->names, &name, NAME_LEASED, 1);
}

void cluster_release_name(struct cluster *cluster, const char *folded)
{
    struct lease_name name = held_names_hash(folded);
    held_names_count(&cluster->names, &name, NAME_LEASED, -1);
}

void cluster_describe_own(const struct cluster *cluster, struct remote_shard *own)
{
    heartbeat_describe(&cluster->membership, own);
}

const struct remote_shard *cluster_next_other(const struct cluster *cluster,
                                              const struct remote_shard *after_or_null)
{
    const struct remote_shards *shards = &cluster->membership.shards;
    for (int i = after_or_null != NULL ? (int)(after_or_null - shards->all) + 1 : 0;
         i < shards->count; i++) {
        if (strcmp(shards->all[i].id, cluster->membership.id) != 0) {
            return &shards->all[i];
        }
    }
    return NULL;
}

uint32_t cluster_rooms_version(const struct cluster *cluster)
{
    return cluster->membership.shards_version;
}

const struct remote_shard *cluster_find_shard(const struct cluster *cluster, const char *id)
{
    return remote_shards_find(&cluster->membership.shards, id);
}

const struct remote_shard *cluster_find_room(const struct cluster *cluster, const char *name)
{
    char text[NAME_SIZE];
    char folded[NAME_KEY_SIZE];
    TEXT_COPY(text, name);
    return name_fold(folded, text_trim(text))
               ? remote_shards_find_room(&cluster->membership.shards, folded)
               : NULL;
}

enum refusal cluster_check_destination(const struct cluster *cluster,
                                       const struct remote_shard *other)
{
    if (!other->summary.admits_players || other->age_ms >= HEALTHY_AGE_MS || other->lacks_entries) {
        return REFUSAL_OTHER_SHARD_CLOSED;
    }

    struct shard_summary own;
    cluster->membership.events->describe_shard(cluster->membership.events, &own);
    return memcmp(own.assets, other->summary.assets, sizeof own.assets) == 0
               ? REFUSAL_NONE
               : REFUSAL_OTHER_SHARD_DIFFERS;
}

void cluster_issue_ticket(struct cluster *cluster, const struct remote_shard *to,
                          const char *folded, const uint8_t key[KEY_SIZE], struct move *move)
{
    struct ticket ticket = {.name = held_names_hash(folded), .asks_again = move->asks_again};
    randombytes_buf(ticket.bytes, TICKET_SIZE);
    memcpy(ticket.key, key, KEY_SIZE);
    TEXT_COPY(ticket.to, to->id);
    held_names_add_ticket(&cluster->names, &ticket);
    memcpy(move->ticket, ticket.bytes, TICKET_SIZE);

    /* Count them there now, or everyone moved before the next heartbeat would go to the same shard.
     */
    struct remote_shard *counted = remote_shards_find(&cluster->membership.shards, to->id);
    counted->summary.player_count++;
    counted->players_sent++;
}

bool cluster_trusts_gateway(const struct cluster *cluster, const uint8_t key[KEY_SIZE])
{
    CLUSTER_FOREACH_OTHER (other, cluster) {
        if (memcmp(other->summary.gateway_key, key, KEY_SIZE) == 0) {
            return true;
        }
    }

    /* A gateway may outlive its shard, and still serve players who have moved to this one. */
    const struct known_shards *known = &cluster->sync.known;
    for (int i = 0; i < known->count; i++) {
        if (memcmp(known->all[i].gateway_key, key, KEY_SIZE) == 0) {
            return true;
        }
    }
    return false;
}

void cluster_send_letter(struct cluster *cluster, const char *shard_id, json_t *letter)
{
    post_send(&cluster->post, shard_id, letter);
}

bool cluster_has_correspondents(const struct cluster *cluster)
{
    return cluster->post.correspondents.count > 0;
}

int64_t cluster_advance_post(struct cluster *cluster)
{
    return post_advance(&cluster->post);
}

void cluster_hash_address(const struct cluster *cluster, const struct address *address,
                          char hash[ADDRESS_HASH_SIZE])
{
    char origin[ADDRESS_TEXT_SIZE];
    struct network network = network_around(address);
    network_format(&network, origin);

    uint8_t bytes[crypto_generichash_BYTES];
    crypto_generichash(bytes, sizeof bytes, (const uint8_t *)origin, strlen(origin),
                       cluster->post.address_key, KEY_SIZE);
    sodium_bin2hex(hash, ADDRESS_HASH_SIZE, bytes, ADDRESS_HASH_SIZE / 2);
}
