hulldown_library(daemon
    SOURCES daemon.c daemon_host.c daemon_loop.c data_folder.c port.c admin/http.c admin/server.c
            admin/backoff.c folder_watch.c heap.c upgrade.c inheritance.c
            cluster/lookup.c cluster/redis.c "${CMAKE_CURRENT_BINARY_DIR}/script.c"
    USES shard supervisor
    PACKAGES hiredis libevent_core libevent_extra)
