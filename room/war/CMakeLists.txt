hulldown_library(war
    SOURCES battlefield.c campaign.c war_json.c war_map.c
    USES room_settings sim)
