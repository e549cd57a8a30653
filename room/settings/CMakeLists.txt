hulldown_library(room_settings
    SOURCES room_settings.c
    USES proto sim)
