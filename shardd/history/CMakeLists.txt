hulldown_library(shard_history
    SOURCES exports.c replay_downloads.c replays.c rounds.c stats.c
    USES shard_rooms)
