hulldown_library(sim
    SOURCES field.c geometry.c hull.c terrain_generator.c mode.c order.c round.c route.c shot.c sight.c
            step.c terrain.c vehicle.c world.c)
