#include "shardd/admin/invocation/command.h"

#include <stdarg.h>

#include <sodium.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "shardd/records/replay_files.h"
#include "shardd/records/standings.h"

void command_join(const struct invocation *invocation, int first, char *text, size_t size)
{
    text[0] = '\0';
    for (int i = first; i < invocation->argument_count; i++) {
        text_append(text, size, "%s%s", i > first ? " " : "", invocation->arguments[i]);
    }
}

int64_t command_find_account(struct invocation *invocation)
{
    const char *name = invocation->arguments[0];
    error_set(&invocation->error, "no player is named '%s'", name);
    invocation->about =
        name_fold(invocation->name.folded, name) ? standings_find(invocation->database, name) : 0;
    return invocation->about;
}

bool command_read_limit(struct invocation *invocation, int argument, int64_t *limit)
{
    return argument >= invocation->argument_count ||
           text_to_int(invocation->arguments[argument], 1, MAX_COMMAND_ROWS, limit) ||
           COMMAND_MISUSE(invocation, "expected a number of rows from 1 to %d, not '%s'",
                          MAX_COMMAND_ROWS, invocation->arguments[argument]);
}

json_t *command_replay_path(const struct invocation *invocation, const char *match)
{
    uint8_t id[MATCH_ID_SIZE] = {0};
    sodium_hex2bin(id, sizeof id, match, strlen(match), NULL, NULL, NULL);
    struct path path = replay_files_path(invocation->database, id);
    return file_exists(path.text) ? json_sprintf("%s", path.text) : json_null();
}

json_t *command_done(const char *format, ...)
{
    char text[1024];
    va_list values;
    va_start(values, format);
    text_vformat(text, sizeof text, format, values);
    va_end(values);
    return json_pack("{ss}", "result", text);
}
