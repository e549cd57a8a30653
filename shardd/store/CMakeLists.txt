hulldown_embed_migrations("${CMAKE_CURRENT_BINARY_DIR}/migrations.c")

hulldown_library(shard_store
    SOURCES database_copy.c database_files.c database_guard.c fingerprint.c schema.c spare_name.c
            sql.c store.c "${CMAKE_CURRENT_BINARY_DIR}/migrations.c"
    USES base
    PACKAGES sqlite3)
