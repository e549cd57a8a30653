hulldown_library(sync
    SOURCES delta.c input.c snapshot.c timeline.c view.c wire_schema.c wire_spec.c
            world_codec.c
    USES proto room_settings sim)
