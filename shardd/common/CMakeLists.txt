hulldown_library(shard_common
    SOURCES limits.c redis_url.c settings.c
    USES match)
