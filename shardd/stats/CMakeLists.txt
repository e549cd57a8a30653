hulldown_library(shard_stats
    SOURCES activity.c balance.c match_stats.c player_stats.c season_stats.c top.c top_query.c
    USES shard_records)
