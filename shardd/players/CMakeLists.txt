hulldown_library(shard_players
    SOURCES attendance.c hearing.c passes.c player.c player_account.c player_handover.c
            sanction_index.c sanctions.c transfer.c
    USES shard_cluster shard_sessions)
