hulldown_library(sim
    SOURCES arena/geometry.c arena/route.c arena/terrain.c arena/terrain_generator.c
            damage.c field.c guidance.c hull.c mode.c obey.c round.c shot.c sight.c station.c
            step.c vehicle.c world.c world_hash.c zone.c)
