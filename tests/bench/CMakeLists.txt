# Admins use the load generator too, so it is built and installed even without the tests.
hulldown_library(load
    SOURCES load/combat.c load/comeback.c load/crowd.c load/figures.c load/gathering.c
            load/load_client.c load/measure.c load/trace.c
    USES client)

hulldown_program(hulldown-load SOURCES load/main.c USES load)
