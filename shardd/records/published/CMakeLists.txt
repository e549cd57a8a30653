hulldown_library(shard_published
    SOURCES event_rows.c facts.c
    USES shard_store catalog proto)
