hulldown_library(shard_cluster_log
    SOURCES cluster_log.c entry.c entry_kind.c entry_table.c name_entry.c outbox.c player_entries.c
            round_entry.c sanction_entries.c
    USES shard_records)
