hulldown_library(base
    SOURCES buffer.c clock.c error.c file.c histogram.c index.c keyfile.c log.c memory.c name.c
            path.c program.c queue.c report.c setting.c text.c thread.c
    USES Threads::Threads m
    PACKAGES inih jansson libutf8proc)

# Apart, so that clients don't load libsystemd.
if(HULLDOWN_SERVER)
    hulldown_library(supervisor
        SOURCES supervisor.c
        USES base
        PACKAGES libsystemd)
endif()
