hulldown_library(shard_event_records
    SOURCES event_rows.c
    USES shard_store)
