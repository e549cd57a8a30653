add_subdirectory(store)

hulldown_embed_text("${CMAKE_CURRENT_BINARY_DIR}/outbox.c" outbox_triggers cluster/outbox.sql)
hulldown_embed_text("${CMAKE_CURRENT_BINARY_DIR}/script.c" redis_script cluster/redis.lua)

# The shard without its event loop, which tests run on a simulated clock.
hulldown_library(shard
    SOURCES backfill.c erasure.c edition.c hall.c lifecycle.c limit.c login.c player.c privacy.c quick_play.c records.c request.c
            room.c room_match.c sanction.c seating.c session.c settings.c shard.c talk.c
            replays.c watch.c handover/fields.c handover/freeze.c handover/load.c handover/save.c
            cluster/admission.c cluster/cluster.c cluster/directory.c cluster/entry.c cluster/ledger.c
            cluster/redis_url.c cluster/round_entry.c "${CMAKE_CURRENT_BINARY_DIR}/outbox.c"
            admin/account_commands.c admin/chat_commands.c admin/command.c admin/endpoint.c
            admin/metrics.c admin/moderation_commands.c admin/room_commands.c
            admin/setting_commands.c admin/shard_commands.c admin/stats_commands.c
            admin/backup_commands.c
            admin/duration.c admin/subject.c
    USES store)

include(daemon.cmake)

hulldown_program(shardd SOURCES main.c USES daemon)

add_subdirectory(ctl)
