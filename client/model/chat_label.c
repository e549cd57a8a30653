#include "client/model/chat_label.h"

#include "base/text.h"
#include "client/session/conversation.h"

struct chat_label chat_label_of(const struct chat_line *line, int32_t own_id)
{
    struct chat_label label = {.tone = TONE_PLAIN};
    bool is_sent = line->recipient[0] != '\0';
    const char *tag = conversation_is_from_shard(line) ? "" : chat_channel_tag(line->channel);
    TEXT_FORMAT(label.text, "%s%s%s: ", tag, is_sent ? "to " : "",
                is_sent ? line->recipient : name_label(line->sender, line->program).text);

    if (is_sent || line->sender_id == own_id) {
        label.tone = TONE_OWN;
    } else if (line->channel == CHAT_PRIVATE) {
        label.tone = TONE_WAITING;
    } else if (line->channel == CHAT_PARTY) {
        label.tone = TONE_GOOD;
    }
    return label;
}
