hulldown_embed_migrations("${CMAKE_CURRENT_BINARY_DIR}/migrations.c")

hulldown_library(store
    SOURCES account.c archive.c backup.c dossier.c period.c rating.c results.c schema.c sql.c
            checksums.c data_archive.c data_files.c database_guard.c fingerprint.c interruption.c restore.c
            restore_source.c database_files.c spare_name.c standings.c store.c
            lookalikes.c
            "${CMAKE_CURRENT_BINARY_DIR}/migrations.c"
    USES match
    PACKAGES sqlite3 icu-i18n icu-uc)
