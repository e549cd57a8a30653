hulldown_library(shard_admin
    SOURCES account_commands.c admin_socket.c backup_commands.c chat_commands.c command.c
            command_run.c command_table.c duration.c metrics.c moderation_commands.c room_commands.c
            setting_commands.c shard_commands.c stats_commands.c subject.c
    USES service shard_backup shard)
