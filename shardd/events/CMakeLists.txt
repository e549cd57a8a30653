hulldown_library(shard_events
    SOURCES event_log.c headline.c herald.c
    USES shard_common shard_records)
