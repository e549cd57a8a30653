hulldown_library(ctl
    SOURCES console.c dispatch.c remote.c
    USES shard
    PACKAGES libedit)

hulldown_program(shardctl SOURCES main.c USES ctl)
