hulldown_library(shard_backup
    SOURCES checksums.c data_archive.c data_files.c interruption.c restore.c restore_source.c
    USES shard_store match)
