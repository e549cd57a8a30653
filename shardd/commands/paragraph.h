/* A list of short items, sent to a player in as few lines of chat as hold it. */
#pragma once

#include "shardd/commands/chat_command.h"

struct paragraph {
    const struct chat_call *call;
    const char *separator;
    char line[CHAT_SIZE];
    int count; /* of the items in that line */
};

struct paragraph paragraph_begin(const struct chat_call *call, const char *heading,
                                 const char *separator);
PRINTF_LIKE(2, 3) void paragraph_add(struct paragraph *paragraph, const char *format, ...);

/* A heading with no item isn't sent. */
void paragraph_end(struct paragraph *paragraph);
