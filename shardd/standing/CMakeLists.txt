hulldown_library(shard_standing
    SOURCES calendar.c calls.c charter_rows.c house_rules.c standing.c starts.c upkeep.c
    USES shard_people
    PACKAGES icu-i18n icu-uc)
