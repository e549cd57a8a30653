#include "shardd/cluster/heartbeat.h"

#include <sodium.h>
#include <string.h>

#include "base/text.h"

/* Each shard reads every other's rooms, so they are sent less often the more shards there are. */
enum {
    ROOMS_GAP_MS_PER_SHARD = 60
};

static void write_address(const struct membership *membership, char address[SHARD_ADDRESS_SIZE])
{
    const struct settings *settings = &membership->context->settings;
    const char *given = settings->public_address;
    const char *found = membership->redis != NULL ? membership->redis->address : "localhost";
    char host[HOST_SIZE];
    int port = settings->port;
    struct error ignored;

    if (address_split(given[0] != '\0' ? given : found, host, &port, &ignored)) {
        text_format(address, SHARD_ADDRESS_SIZE, strchr(host, ':') != NULL ? "[%s]:%d" : "%s:%d",
                    host, port);
    } else {
        text_copy(address, SHARD_ADDRESS_SIZE, given);
    }
}

void heartbeat_describe(const struct membership *membership, struct remote_shard *own)
{
    *own = (struct remote_shard){0};
    TEXT_COPY(own->id, membership->id);
    write_address(membership, own->address);
    membership->events->describe_shard(membership->events, &own->summary);
    own->summary.takes_letters = true;
    own->extent = membership->extent;
}

void heartbeat_make(struct heartbeat *heartbeat, const struct membership *membership,
                    bool must_send_rooms, struct remote_shard *own)
{
    int64_t now_ms = membership->context->now_ms;
    int64_t gap_ms = ROOMS_GAP_MS_PER_SHARD * (int64_t)membership->shards.count;
    heartbeat_describe(membership, own);

    own->has_new_rooms = must_send_rooms || (own->summary.rooms_version != heartbeat->own_version &&
                                             now_ms - heartbeat->rooms_sent_ms >= gap_ms);
    if (own->has_new_rooms) {
        membership->events->list_rooms(membership->events, &own->rooms);
        *heartbeat = (struct heartbeat){own->summary.rooms_version, randombytes_random(), now_ms};
    }
    own->summary.rooms_version = heartbeat->shared_version;
}
