hulldown_library(shard_commands
    SOURCES chat_command.c chat_help.c chat_run.c chat_table.c company_commands.c
            lookup_commands.c naming.c order_commands.c paragraph.c set_command.c
    USES shard_admin)
