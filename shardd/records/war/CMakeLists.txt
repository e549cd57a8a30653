hulldown_library(shard_war_records
    SOURCES allegiance.c merits.c move_record.c moves.c situation.c
    USES shard_store war)
