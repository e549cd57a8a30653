hulldown_library(shard_conduct
    SOURCES alts.c audit.c reports.c
    USES shard_names shard_store proto)
