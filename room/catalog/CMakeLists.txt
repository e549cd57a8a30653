hulldown_library(catalog
    SOURCES asset.c campaign_check.c campaign_file.c campaign_picture.c catalog.c expansion_file.c
            faction_file.c game_file.c lookup.c map_file.c section.c stray_files.c vehicle_file.c
            weapon_file.c zone_sites.c
    USES base sim war
    PACKAGES libsodium)
