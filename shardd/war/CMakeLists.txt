hulldown_library(shard_war
    SOURCES enlistment.c targets.c verdict.c war.c war_view.c
    USES shard_players)
