hulldown_library(shard_ctl
    SOURCES activity_chart.c balance_chart.c canvas.c chart.c console.c dispatch.c event_stream.c
            flat_table.c plot.c rating_chart.c remote.c
    USES shard_admin
    PACKAGES libedit)

hulldown_program(shardctl SOURCES main.c USES shard_ctl)
