#include "shardd/admin/command.h"

#include <stdarg.h>

#include "base/text.h"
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
    return name_fold(invocation->name.folded, name) ? standings_find(invocation->database, name)
                                                    : 0;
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
