hulldown_library(shard_marks SOURCES program_mark.c USES shard_store)
