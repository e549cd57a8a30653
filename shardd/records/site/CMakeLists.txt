hulldown_library(shard_site_records
    SOURCES facts.c
    USES shard_store catalog proto)
