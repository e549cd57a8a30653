hulldown_library(shard_war_records
    SOURCES allegiance.c merits.c move_events.c move_record.c moves.c situation.c situation_view.c
    USES shard_names shard_published catalog)
