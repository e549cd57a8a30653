hulldown_library(shard
    SOURCES departure.c forget.c lifecycle.c login.c name_check.c private_gate.c welcome.c
    USES shard_recovery shard_order shard_standing shard_status)
