hulldown_embed_text("${CMAKE_CURRENT_BINARY_DIR}/script.c" redis_script redis.lua)

hulldown_library(shard_cluster
    SOURCES cluster.c cluster_log.c entry.c entry_kind.c entry_table.c heartbeat.c held_names.c
            lease.c name_entry.c outbox.c player_entries.c redis_messages.c remote_shards.c
            round_entry.c sanction_entries.c sync.c sync_jobs.c
            "${CMAKE_CURRENT_BINARY_DIR}/script.c"
    USES shard_common shard_records)
