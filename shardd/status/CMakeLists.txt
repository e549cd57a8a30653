hulldown_library(shard_status
    SOURCES answers.c status_query.c
    USES shard_rooms)
