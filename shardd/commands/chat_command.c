#include "shardd/commands/chat_command.h"

#include <stdarg.h>

#include "base/text.h"

void chat_call_answer(const struct chat_call *call, const char *format, ...)
{
    char text[CHAT_SIZE];
    va_list values;
    va_start(values, format);
    text_vformat(text, sizeof text, format, values);
    va_end(values);
    talk_whisper(&call->shard->talk, call->player->session, text);
}
