hulldown_library(service
    SOURCES backoff.c metrics_server.c metrics_text.c proxies.c systemd.c throttle.c
    USES proto
    PACKAGES libevent_core libevent_extra libsystemd)
