hulldown_library(shard_social
SOURCES census.c shard_screen.c talk.c
    USES shard_rooms)
