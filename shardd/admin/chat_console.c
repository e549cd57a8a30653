#include "shardd/admin/chat_console.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/process/report.h"
#include "base/text.h"
#include "shardd/admin/command_run.h"

enum {
    MAX_ANSWER_LINES = 20
};

static void whisper_table(struct talk *talk, struct session *session, json_t *value)
{
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (out == NULL) {
        return;
    }
    report_print(out, value, REPORT_TABLE);
    fclose(out);

    char *rest = text;
    for (int lines = 0; rest != NULL && *rest != '\0'; lines++) {
        if (lines == MAX_ANSWER_LINES) {
            talk_whisper(talk, session, "...and more, which shardctl shows.");
            break;
        }
        talk_whisper(talk, session, strsep(&rest, "\n"));
    }
    free(text);
}

/* As a table, a report would leave no room for its chat. If that is too long even so, the target's
 * own lines come before the others'. */
static void whisper_report(struct talk *talk, struct session *session, const json_t *report)
{
    char text[CHAT_SIZE];
    const char *target = json_get_text(report, "target");
    TEXT_FORMAT(text, "Report %" PRId64 ", %s%s: %s reports %s: %s", json_get_number(report, "id"),
                json_get_text(report, "time"),
                json_get_text(report, "resolved")[0] != '\0' ? ", resolved" : "",
                json_get_text(report, "reporter"),
                name_label(target, json_get_flag(report, "program")).text,
                json_get_text(report, "reason"));
    talk_whisper(talk, session, text);

    const json_t *chat = json_object_get(report, "chat");
    int count = (int)json_array_size(chat);
    int to_skip = count - MAX_ANSWER_LINES;
    int targets_to_skip = -MAX_ANSWER_LINES;
    for (int i = 0; i < count; i++) {
        if (strcmp(json_get_text(json_array_get(chat, (size_t)i), "sender"), target) == 0) {
            targets_to_skip++;
        }
    }

    int others_to_skip = to_skip - MAX(targets_to_skip, 0);
    for (int i = 0; i < count; i++) {
        const json_t *line = json_array_get(chat, (size_t)i);
        const char *sender = json_get_text(line, "sender");
        int *skips = strcmp(sender, target) == 0 ? &targets_to_skip : &others_to_skip;
        if ((*skips)-- <= 0) {
            TEXT_FORMAT(text, "> %s: %s", name_label(sender, json_get_flag(line, "program")).text,
                        json_get_text(line, "text"));
            talk_whisper(talk, session, text);
        }
    }
    if (to_skip > 0) {
        TEXT_FORMAT(text, "...and %d more lines, which shardctl shows.", to_skip);
        talk_whisper(talk, session, text);
    }
}

static void answer(const struct invocation *invocation, json_t *value)
{
    struct talk *talk = &invocation->shard->talk;
    struct session *session =
        sessions_find(&invocation->shard->sessions, invocation->asker.session_id);
    if (value == NULL) {
        talk_whisper(talk, session, invocation->error.text);
    } else if (json_object_get(value, "chat") != NULL) {
        whisper_report(talk, session, value);
    } else {
        whisper_table(talk, session, value);
    }
    json_decref(value);
}

enum refusal chat_console_run(struct shard *shard, struct player *player, const char *line)
{
    if (player->rights.role == ROLE_PLAYER) {
        return REFUSAL_NOT_ADMIN;
    }

    char text[CHAT_SIZE];
    const char *words[MAX_COMMAND_WORDS];
    struct asker asker = {answer, .session_id = player->session->id, .account = player->account,
                          .role = player->rights.role};
    TEXT_COPY(asker.name, player->name);
    TEXT_COPY(text, line);
    command_submit(shard, &asker, words, text_split_words(text, words, MAX_COMMAND_WORDS));
    return REFUSAL_NONE;
}
