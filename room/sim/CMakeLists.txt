hulldown_library(sim
    SOURCES field.c geometry.c hull.c mode.c order.c round.c route.c shot.c sight.c step.c terrain.c
            terrain_generator.c vehicle.c world.c world_hash.c)
