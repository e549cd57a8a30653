hulldown_embed_migrations("${CMAKE_CURRENT_BINARY_DIR}/migrations.c")
hulldown_embed_text("${CMAKE_CURRENT_BINARY_DIR}/outbox.c" outbox_triggers cluster/outbox.sql)
hulldown_embed_text("${CMAKE_CURRENT_BINARY_DIR}/script.c" redis_script cluster/redis.lua)

# The shard without its event loop, which tests run on a simulated clock.
hulldown_library(shard
    SOURCES "${CMAKE_CURRENT_BINARY_DIR}/migrations.c" "${CMAKE_CURRENT_BINARY_DIR}/outbox.c"
            admin/account_commands.c admin/admin_socket.c admin/backup_commands.c
            admin/chat_commands.c admin/command.c admin/duration.c admin/metrics.c
            admin/moderation_commands.c admin/room_commands.c admin/setting_commands.c
            admin/shard_commands.c admin/stats_commands.c admin/subject.c backup/checksums.c
            backup/data_archive.c backup/data_files.c backup/interruption.c backup/restore.c
            backup/restore_source.c cluster/cluster.c cluster/cluster_log.c cluster/lease.c
            cluster/player_entries.c cluster/remote_shards.c cluster/round_entry.c common/limits.c
            common/redis_url.c common/settings.c history/replays.c history/rounds.c
            players/player.c records/account.c records/backfill.c records/erasure.c
            records/lookalikes.c records/period.c records/player_export.c records/rating.c
            records/replay_files.c records/results.c records/sanction.c records/standings.c
            requests/request.c rooms/catalogs.c rooms/quick_play.c rooms/room.c rooms/room_match.c
            rooms/seating.c rooms/watch.c runtime/runtime.c sessions/session.c shard/lifecycle.c
            shard/login.c shard/privacy.c social/shard_screen.c social/talk.c store/database_copy.c
            store/database_files.c store/database_guard.c store/fingerprint.c store/schema.c
            store/spare_name.c store/sql.c store/store.c upgrade/fields.c upgrade/freeze.c
            upgrade/load.c upgrade/save.c upgrade/upgrade_state.c
    USES match
    PACKAGES sqlite3 icu-i18n icu-uc)

hulldown_library(daemon
    SOURCES "${CMAKE_CURRENT_BINARY_DIR}/script.c"
            daemon/admin_server.c daemon/backoff.c daemon/daemon.c daemon/daemon_host.c
            daemon/daemon_loop.c daemon/data_folder.c daemon/folder_watch.c daemon/heap.c
            daemon/lookup.c daemon/metrics_server.c daemon/port.c daemon/redis.c daemon/upgrade.c
    USES shard supervisor
    PACKAGES hiredis libevent_core libevent_extra)
hulldown_program(shardd SOURCES daemon/main.c USES daemon)

hulldown_library(ctl SOURCES ctl/console.c ctl/dispatch.c ctl/remote.c USES shard PACKAGES libedit)
hulldown_program(shardctl SOURCES ctl/main.c USES ctl)
