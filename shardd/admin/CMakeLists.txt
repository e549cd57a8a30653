hulldown_library(shard_admin
    SOURCES account_commands.c admin_socket.c audit_trail.c authority.c backup_commands.c
            chat_console.c command.c conduct_commands.c name_commands.c
            command_run.c command_table.c duration.c metrics.c moderation_commands.c room_commands.c
            setting_commands.c shard_commands.c stats_commands.c subject.c
        roster_command.c standing_commands.c war_commands.c
    USES service shard_backup shard_stats shard)
