add_subdirectory(conduct)
add_subdirectory(events)
add_subdirectory(marks)
add_subdirectory(site)
add_subdirectory(rollups)
add_subdirectory(war)

hulldown_library(shard_records
    SOURCES account.c backfill.c circle.c code.c erasure.c invitations.c lookalikes.c period.c
            player_export.c profile.c rating.c renaming.c replay_files.c reserved_names.c results.c
            replay_pruning.c sanction.c sanction_rows.c standings.c
    USES shard_conduct shard_marks shard_rollups shard_site_records shard_store shard_war_records
         match
    PACKAGES icu-i18n icu-uc)
