hulldown_library(base
    SOURCES buffer.c clock.c error.c fault.c file.c histogram.c index.c log.c memory.c name.c path.c
            queue.c text.c thread.c
            config/keyfile.c config/setting.c
            process/child.c process/program.c process/report.c
    USES Threads::Threads m
    PACKAGES inih jansson libutf8proc)
