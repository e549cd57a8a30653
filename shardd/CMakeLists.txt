hulldown_embed_migrations("${CMAKE_CURRENT_BINARY_DIR}/migrations.c")

hulldown_library(store
    SOURCES store/account.c store/rating.c store/results.c store/schema.c store/sql.c
            store/standings.c store/store.c "${CMAKE_CURRENT_BINARY_DIR}/migrations.c"
    USES match
    PACKAGES sqlite3)

# The shard without its event loop, which tests run on a simulated clock.
hulldown_library(shard
    SOURCES hall.c limit.c login.c player.c records.c request.c room.c room_match.c seating.c session.c
            settings.c shard.c talk.c
            admin/command.c admin/endpoint.c admin/live_commands.c admin/stats_commands.c
    USES store)

hulldown_library(daemon
    SOURCES daemon.c data_folder.c admin/server.c
    USES shard
    PACKAGES libevent_core)

hulldown_program(shardd SOURCES main.c USES daemon)
hulldown_program(shardctl SOURCES ctl/main.c ctl/remote.c USES shard)
