hulldown_library(shard_rooms
    SOURCES access/charter.c access/door.c access/password.c
            asset_reload.c battles.c catalogs.c entrance.c front.c listing.c match_admission.c
            members.c muster.c quick_play.c room.c room_chat.c room_events.c room_handover.c
            room_match.c room_timers.c room_view.c seating.c spectators.c
    USES shard_events shard_war)
