hulldown_library(bots
    SOURCES bot.c gunner.c pilot.c
    USES sim)
