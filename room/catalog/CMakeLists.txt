hulldown_library(catalog
    SOURCES asset.c catalog.c faction_file.c game_file.c lookup.c map_file.c section.c stray_files.c
            vehicle_file.c weapon_file.c
    USES base sim
    PACKAGES libsodium)
