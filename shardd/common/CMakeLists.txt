hulldown_library(shard_common
    SOURCES limits.c load.c load_gauge.c redis_url.c settings.c
    USES match)
