hulldown_library(shard_sessions
    SOURCES loan.c origin.c question.c session.c session_handover.c session_send.c traffic.c
    USES shard_common shard_records)
