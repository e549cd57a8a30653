hulldown_library(shard_rooms
    SOURCES asset_reload.c battles.c catalogs.c charter.c door.c entrance.c front.c listing.c
            match_admission.c members.c muster.c password.c quick_play.c room.c room_chat.c
            room_events.c room_handover.c room_match.c room_timers.c room_view.c seating.c spectators.c
USES shard_events shard_war)
