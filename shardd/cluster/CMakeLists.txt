add_subdirectory(log)

hulldown_embed_text("${CMAKE_CURRENT_BINARY_DIR}/script.c" redis_script redis.lua)

hulldown_library(shard_cluster
    SOURCES cluster.c heartbeat.c held_names.c lease.c post.c redis_messages.c remote_shards.c
            sync.c sync_jobs.c "${CMAKE_CURRENT_BINARY_DIR}/script.c"
    USES shard_cluster_log shard_common)
