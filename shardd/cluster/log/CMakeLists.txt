hulldown_library(shard_cluster_log
    SOURCES cluster_log.c compaction.c entry.c entry_kind.c entry_table.c folded_totals.c
            name_entry.c outbox.c player_entries.c round_entry.c row_entries.c sanction_entries.c
            shared_tables.c war_entries.c
    USES shard_records)
