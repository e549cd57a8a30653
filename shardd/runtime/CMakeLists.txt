hulldown_library(shard_runtime
    SOURCES events.c runtime.c
    USES shard_requests)
