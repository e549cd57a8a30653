hulldown_library(shard_names
    SOURCES lookalikes.c program_mark.c reserved_names.c
    USES shard_store
    PACKAGES icu-i18n icu-uc)
