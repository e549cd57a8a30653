hulldown_library(bots
    SOURCES bot.c driver.c gunner.c pilot.c thought.c
    USES sim)
