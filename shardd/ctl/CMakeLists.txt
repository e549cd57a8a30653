hulldown_library(shard_ctl
    SOURCES console.c dispatch.c remote.c
    USES shard_admin
    PACKAGES libedit)

hulldown_program(shardctl SOURCES main.c USES shard_ctl)
