#include "client/model/chat_label.h"

#include "base/text.h"
#include "proto/chat.h"

struct chat_label chat_label_of(const struct chat_line *line, int32_t own_id)
{
    struct chat_label label = {.tone = TONE_PLAIN};
    bool is_sent = line->recipient[0] != '\0';
    TEXT_FORMAT(label.text, "%s%s%s: ", chat_channel_tag(line->channel), is_sent ? "to " : "",
                is_sent ? line->recipient : line->sender);

    if (is_sent || line->sender_id == own_id) {
        label.tone = TONE_OWN;
    } else if (line->channel == CHAT_PRIVATE) {
        label.tone = TONE_WAITING;
    } else if (line->channel == CHAT_PARTY) {
        label.tone = TONE_GOOD;
    }
    return label;
}
