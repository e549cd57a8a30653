hulldown_library(shard_upgrade
    SOURCES freeze.c handover_load.c handover_save.c shard_fields.c upgrade_state.c
    USES shard_runtime)
