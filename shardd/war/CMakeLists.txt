hulldown_library(shard_war
    SOURCES enlistment.c targets.c verdict.c war.c
    USES shard_players)
