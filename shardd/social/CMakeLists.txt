hulldown_library(shard_social
    SOURCES shard_screen.c talk.c
    USES shard_rooms)
