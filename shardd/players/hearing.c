#include "shardd/players/hearing.h"

#include "base/text.h"
#include "proto/chat.h"
#include "shardd/sessions/session_send.h"

enum {
    HEARD_LINE = 1 /* the records' type */
};

bool hearing_ignores(const struct player *player, const char *name)
{
    const struct social_circle *circle = &player->company.circle;
    char folded[NAME_KEY_SIZE];
    return circle->count > 0 && name_fold(folded, name) && circle_find(circle, folded)->is_ignored;
}

/* A place's recent lines are sent on each entry, and must not push out newer ones. */
static void keep(struct company *company, const struct chat_line *line)
{
    if (!hearing_is_speech(line) || line->id <= company->last_heard_id) {
        return;
    }

    struct buffer *heard = &company->heard;
    company->last_heard_id = line->id;
    record_append_fields(heard, HEARD_LINE, (void *)line, message_visit_chat_line);

    struct record_reader reader = {heard->bytes, heard->size};
    struct record oldest;
    while (heard->size - reader.at > MAX_HEARD_BYTES && record_next(&reader, &oldest)) {
    }
    if (reader.at > 0) {
        buffer_consume(heard, reader.at);
    }
}

static void send_tagged(struct session *session, const struct chat_line *line)
{
    struct chat_line tagged = *line;
    TEXT_COPY(tagged.sender, name_label(line->sender, line->program).text);
    if (line->recipient[0] != '\0') {
        TEXT_FORMAT(tagged.text, "[to %s] %s", line->recipient, line->text);
    } else if (line->channel > CHAT_CREW) {
        TEXT_FORMAT(tagged.text, "%s%s", chat_channel_tag(line->channel), line->text);
    }
    tagged.channel = line->channel > CHAT_CREW ? CHAT_ROOM : line->channel;
    session_tell(session, MESSAGE_CHAT, &tagged);
}

bool hearing_deliver(struct player *player, const struct chat_line *line)
{
    if (player->session == NULL ||
        (hearing_is_speech(line) && hearing_ignores(player, line->sender))) {
        return false;
    }

    keep(&player->company, line);
    if (!session_knows_expansion(player->session)) {
        send_tagged(player->session, line);
    } else {
        session_tell(player->session, MESSAGE_CHAT, line);
    }
    return true;
}

bool hearing_recall(const struct player *player, struct record_reader *reader,
                    struct chat_line *line)
{
    struct record record;
    reader->bytes = player->company.heard.bytes;
    reader->size = player->company.heard.size;
    *line = (struct chat_line){0};
    return record_next(reader, &record) &&
           record_read_fields(&record, line, message_visit_chat_line);
}
