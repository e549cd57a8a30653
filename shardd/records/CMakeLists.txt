add_subdirectory(names)
add_subdirectory(published)
add_subdirectory(conduct)
add_subdirectory(rollups)
add_subdirectory(war)

hulldown_library(shard_records
    SOURCES account.c backfill.c circle.c code.c erasure.c invitations.c period.c player_export.c
            profile.c rating.c renaming.c replay_files.c replay_pruning.c results.c sanction.c
            sanction_rows.c standings.c
    USES shard_conduct shard_names shard_published shard_rollups shard_store shard_war_records match)
