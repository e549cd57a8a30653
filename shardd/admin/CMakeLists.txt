hulldown_library(shard_admin
    SOURCES invocation/audit_trail.c invocation/authority.c invocation/command.c
            invocation/duration.c invocation/subject.c
            account_commands.c admin_socket.c backup_commands.c chat_console.c command_run.c
            command_table.c conduct_commands.c metrics.c moderation_commands.c name_commands.c
            room_commands.c roster_command.c setting_commands.c shard_commands.c
            standing_commands.c stats_commands.c war_commands.c
    USES service shard_backup shard_stats shard)
