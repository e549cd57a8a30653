hulldown_library(room_settings
    SOURCES playlist.c rank.c room_preset.c room_settings.c
    USES proto sim)
