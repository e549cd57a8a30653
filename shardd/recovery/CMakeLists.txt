hulldown_library(shard_recovery
    SOURCES checkpoint.c checkpoint_rows.c checkpoints.c replay_repair.c room_restore.c
    USES shard_history)
