#include "shardd/admin/shard_commands.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <unistd.h>

#include "shardd/shard/lifecycle.h"

static json_t *status(struct invocation *invocation)
{
    const struct shard *shard = invocation->shard;
    int connected = players_count_connected(&shard->players);
    struct error files = {"ok"};
    shard->controls->check_files(shard->controls, &files);
    struct cluster_status cluster = cluster_status(shard->cluster);

    return json_pack("{ss si ss si si si si si si ss ss sI ss sb}", "version", HULLDOWN_VERSION,
                     "pid", (int)getpid(), "state", shard_stage_name(shard->context.stage), "port",
                     shard->context.settings.port, "players", connected, "seats_held",
                     shard->players.count - connected, "rooms", shard->rooms.count,
                     "matches_running", shard->rooms.match_count, "unsaved_rounds",
                     shard->rounds.unsaved, "database",
                     store_is_stalled(shard->store) ? "not taking writes" : "ok", "redis",
                     cluster.words, "unshared_changes", (json_int_t)cluster.unshared_changes,
                     "files", files.text, "overloaded", load_is_overloaded(&shard->context.load));
}

static json_t *shard_json(const char *id, const struct remote_shard *shard, const char *state)
{
    return json_pack("{ss ss si si ss}", "id", id, "address", shard->address, "players",
                     shard->summary.player_count, "rooms", shard->summary.room_count, "state",
                     state);
}

static json_t *shards(struct invocation *invocation)
{
    const struct shard *shard = invocation->shard;
    struct remote_shard own;
    cluster_describe_own(shard->cluster, &own);
    json_t *rows =
        json_pack("[o]", shard_json(own.id[0] != '\0' ? own.id : shard->context.settings.name, &own,
                                    "this one"));

    CLUSTER_FOREACH_OTHER (other, shard->cluster) {
        enum refusal refusal = cluster_check_destination(shard->cluster, other);
        const char *closed =
            refusal == REFUSAL_OTHER_SHARD_DIFFERS ? "other assets" : "takes nobody";
        const char *open = other->summary.is_overloaded ? "overloaded" : "open";
        json_array_append_new(
            rows, shard_json(other->id, other, refusal == REFUSAL_NONE ? open : closed));
    }
    return rows;
}

static bool is_global(const struct address *address)
{
    static const char *const local_networks[] = {
        "127.0.0.0/8",   "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16",
        "100.64.0.0/10", "::1/128",    "fc00::/7",      "fe80::/10"};

    for (int i = 0; i < COUNT_OF(local_networks); i++) {
        struct network network;
        if (network_parse(&network, local_networks[i]) && network_contains(&network, address->ip)) {
            return false;
        }
    }
    return true;
}

static json_t *list_addresses(struct invocation *invocation, bool global)
{
    struct ifaddrs *all;
    if (getifaddrs(&all) != 0) {
        return COMMAND_FAIL(invocation, "can't list this host's addresses");
    }

    json_t *addresses = json_array();
    for (const struct ifaddrs *one = all; one != NULL; one = one->ifa_next) {
        int family = one->ifa_addr != NULL && (one->ifa_flags & IFF_UP) ? one->ifa_addr->sa_family
                                                                        : AF_UNSPEC;
        if (family != AF_INET && family != AF_INET6) {
            continue;
        }

        char text[ADDRESS_TEXT_SIZE];
        struct address address = address_from_socket(one->ifa_addr);
        address_format(&address, text);
        if (is_global(&address) == global) {
            json_array_append_new(addresses, json_string(text));
        }
    }
    freeifaddrs(all);
    return addresses;
}

static json_t *ip(struct invocation *invocation)
{
    const char *given = invocation->shard->context.settings.public_address;
    return given[0] != '\0' ? json_pack("[s]", given) : list_addresses(invocation, true);
}

static json_t *local_ip(struct invocation *invocation)
{
    return list_addresses(invocation, false);
}

static json_t *start(struct invocation *invocation)
{
    return lifecycle_start(invocation->shard, &invocation->error)
               ? command_done("The shard is open on UDP port %d.",
                              invocation->shard->context.settings.port)
               : NULL;
}

static bool stay_up(struct invocation *invocation)
{
    struct shard *shard = invocation->shard;
    if (shard->lifecycle.exits && shard->context.stage != SHARD_DRAINING) {
        return FAIL(&invocation->error, "the shard is already exiting");
    }
    shard->lifecycle.exits = false;
    return true;
}

static json_t *stop(struct invocation *invocation)
{
    (void)invocation;
    return command_done("The game port is closed. 'start' opens it again.");
}

static json_t *leave(struct invocation *invocation)
{
    invocation->shard->lifecycle.exits = true;
    return command_done("The shard is exiting.");
}

static json_t *drain(struct invocation *invocation)
{
    lifecycle_drain(invocation->shard);
    return command_done("The shard exits when its matches have finished; %d are running.",
                        invocation->shard->rooms.match_count);
}

const struct command shard_commands[] = {
    {"status", "", "the shard's version, state and load", .run = status},
    {"shards", "", "the shards of the cluster", .run = shards},
    {"ip", "", "public_address, or else this host's global addresses", .run = ip},
    {"local_ip", "", "this host's local addresses", .run = local_ip},
    {"stop", "", "end the matches and close the game port",
     .traits = COMMAND_ACTS | COMMAND_AWAITS_STOP, stop, stay_up},
    {"start", "", "open the game port again, or call off a drain", .traits = COMMAND_ACTS, start},
    {"restart", "", "stop, and then start", .traits = COMMAND_ACTS | COMMAND_AWAITS_STOP, start,
     stay_up},
    {"upgrade", "", "become the binary that is now at shardd's path, while play goes on",
     .traits = COMMAND_ACTS | COMMAND_UPGRADES},
    {"drain", "", "let the matches finish, admit nobody new, and exit", .traits = COMMAND_ACTS,
     drain},
    {"exit", "", "end the matches, save, and exit", .traits = COMMAND_ACTS | COMMAND_AWAITS_STOP,
     leave},
    {NULL},
};
