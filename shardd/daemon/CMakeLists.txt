hulldown_library(shard_daemon
    SOURCES admin_server.c daemon.c daemon_host.c daemon_loop.c data_folder.c
            folder_watch.c heap.c lookup.c options.c port.c processor.c redis.c redis_tls.c
            upgrade.c webhook.c
    USES shard_upgrade service
PACKAGES hiredis libcurl)
if(TARGET PkgConfig::redis_tls)
    target_link_libraries(shard_daemon PUBLIC PkgConfig::redis_tls)
endif()

hulldown_program(shardd SOURCES main.c USES shard_daemon)
