hulldown_library(shard_order
    SOURCES evidence.c idle.c order.c report_desk.c retention_timer.c votes.c
    USES shard_people)
