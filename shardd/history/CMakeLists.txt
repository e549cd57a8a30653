hulldown_library(shard_history
    SOURCES battle_report.c bulletins.c exports.c lookout.c profiles.c publication.c replay_assets.c replay_downloads.c replays.c
            rounds.c stats.c
    USES shard_people)
