hulldown_library(bots
    SOURCES bot.c commander.c driver.c errand.c escape.c gunner.c pilot.c thought.c
    USES sim)
