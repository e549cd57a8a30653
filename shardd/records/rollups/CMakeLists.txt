hulldown_library(shard_rollups
    SOURCES balance_rows.c board_key.c rollup_progress.c visit_rows.c
    USES shard_store match)
