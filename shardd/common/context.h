/* What every floor of a shard may use: the time, the settings, the counters and the load. Owned by
 * the main loop. */
#pragma once

#include "shardd/common/counters.h"
#include "shardd/common/host.h"
#include "shardd/common/load.h"
#include "shardd/common/settings.h"

enum shard_stage {
    SHARD_OPEN,
    SHARD_DRAINING, /* matches may finish, and only their players may log in */
    SHARD_STOPPING, /* matches are ending, and players are hearing why */
    SHARD_STOPPED,  /* the game port is closed */
};

struct context {
    struct host *host;
    int64_t now_ms;
    enum shard_stage stage;
    struct settings settings;
    uint32_t settings_version; /* counts their changes */
    struct counters counters;
    struct load load;
};

static inline const char *shard_stage_name(enum shard_stage stage)
{
    static const char *const names[] = {"open", "draining", "stopping", "stopped"};
    return names[stage];
}

static inline int64_t context_wall_s(const struct context *context)
{
    return context->host->wall_s(context->host);
}
