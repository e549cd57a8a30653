#include "shardd/commands/paragraph.h"

#include <stdarg.h>
#include <string.h>

#include "base/text.h"

struct paragraph paragraph_begin(const struct chat_call *call, const char *heading,
                                 const char *separator)
{
    struct paragraph paragraph = {call, separator};
    TEXT_COPY(paragraph.line, heading);
    return paragraph;
}

void paragraph_end(struct paragraph *paragraph)
{
    if (paragraph->count > 0) {
        chat_call_answer(paragraph->call, "%s", paragraph->line);
    }
    paragraph->line[0] = '\0';
    paragraph->count = 0;
}

void paragraph_add(struct paragraph *paragraph, const char *format, ...)
{
    char item[CHAT_SIZE];
    va_list values;
    va_start(values, format);
    text_vformat(item, sizeof item, format, values);
    va_end(values);

    size_t size = strlen(paragraph->line) + strlen(paragraph->separator) + strlen(item);
    if (paragraph->count > 0 && size >= sizeof paragraph->line) {
        paragraph_end(paragraph);
    }
    TEXT_APPEND(paragraph->line, "%s%s", paragraph->count > 0 ? paragraph->separator : "", item);
    paragraph->count++;
}
