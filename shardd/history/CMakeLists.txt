hulldown_library(shard_history
    SOURCES exports.c profiles.c replay_assets.c replay_downloads.c replays.c rounds.c stats.c
    USES shard_people)
