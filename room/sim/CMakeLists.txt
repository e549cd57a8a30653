hulldown_library(sim
    SOURCES field.c geometry.c hull.c islands.c mode.c order.c round.c route.c shot.c sight.c
            step.c terrain.c vehicle.c world.c)
