hulldown_library(shard_records
    SOURCES account.c backfill.c erasure.c lookalikes.c period.c player_export.c rating.c
            replay_files.c results.c sanction.c sanction_rows.c standings.c
    USES shard_store match
    PACKAGES icu-i18n icu-uc)
