#include "shardd/admin/chat_commands.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/process/report.h"
#include "base/text.h"
#include "shardd/admin/command_run.h"
#include "shardd/admin/command_table.h"

enum {
    MAX_ANSWER_LINES = 20
};

bool chat_command_is_meant(const struct player *player, const char *text)
{
    if (text[0] != '/' || !isalpha((unsigned char)text[1])) {
        return false;
    }

    char name[32];
    text_clean(name, sizeof name, text + 1, strcspn(text + 1, " "));
    const struct command *command = command_named(name);
    return player->rights.is_admin || (command != NULL && (command->traits & COMMAND_IN_CHAT));
}

static void whisper_report(struct shard *shard, struct session *session, json_t *value)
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
            talk_whisper(&shard->talk, session, "...and more, which shardctl shows.");
            break;
        }
        talk_whisper(&shard->talk, session, strsep(&rest, "\n"));
    }
    free(text);
}

static void answer(const struct invocation *invocation, json_t *value)
{
    struct session *session =
        sessions_find(&invocation->shard->sessions, invocation->asker.session_id);
    if (value != NULL) {
        whisper_report(invocation->shard, session, value);
    } else {
        talk_whisper(&invocation->shard->talk, session, invocation->error.text);
    }
    json_decref(value);
}

static void whisper_help(struct shard *shard, struct session *session)
{
    char text[CHAT_SIZE] = "";
    for (const struct command_group *group = command_groups; group->title != NULL; group++) {
        for (const struct command *command = group->commands; command->name != NULL; command++) {
            if (command->traits & COMMAND_IN_CHAT) {
                TEXT_APPEND(text, "/%s %s%s ", command->name, command->usage,
                            command->usage[0] != '\0' ? " " : "");
            }
        }
    }
    talk_whisper(&shard->talk, session, text);
}

enum refusal chat_command_run(struct shard *shard, struct player *player, const char *text)
{
    if (!player->rights.is_admin) {
        return REFUSAL_NOT_ADMIN;
    }
    if (!allowance_spend(&player->allowances.chat, &rate_player_chat, shard->context.now_ms)) {
        return REFUSAL_CHAT_TOO_FAST;
    }

    char line[CHAT_SIZE];
    const char *words[MAX_COMMAND_WORDS];
    struct asker asker = {answer, .session_id = player->session->id};
    TEXT_COPY(asker.name, player->name);
    TEXT_COPY(line, text + 1);

    int count = text_split_words(line, words, MAX_COMMAND_WORDS);
    if (count > 0 && strcasecmp(words[0], "help") == 0) {
        whisper_help(shard, player->session);
    } else {
        command_submit(shard, &asker, words, count);
    }
    return REFUSAL_NONE;
}
