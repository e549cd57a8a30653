#include "shardd/commands/chat_run.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "shardd/admin/chat_console.h"
#include "shardd/admin/command_table.h"
#include "shardd/commands/chat_help.h"
#include "shardd/commands/chat_table.h"
#include "shardd/commands/naming.h"
#include "shardd/sessions/question.h"

struct naming_question {
    struct question question;
    struct shard *shard;
    const struct chat_command *command;
    char arguments[CHAT_SIZE];

    bool is_resolved;
    struct naming naming;
};

static void tell_usage(const struct chat_call *call, const struct chat_command *command)
{
    chat_call_answer(call, "Type /%s%s%s. It %s.", command->name,
                     command->arguments[0] != '\0' ? " " : "", command->arguments,
                     command->summary);
}

/* Tells the player what is lacking. */
static bool has_needs_met(const struct chat_call *call, const struct chat_command *command)
{
    const struct named *other = call->other;
    bool wants_text = command->naming == NAMES_PLAYER_AND_TEXT || (command->needs & NEEDS_TEXT);
    bool takes_text = wants_text || (other == NULL && command->arguments[0] != '\0');
    if (call->text[0] != '\0' ? !takes_text : wants_text) {
        tell_usage(call, command);
        return false;
    }
    if (other != NULL && (command->needs & NEEDS_ANOTHER) &&
        other->account == call->player->account) {
        chat_call_answer(call, "%s is you.", named_label(other).text);
        return false;
    }
    if (other != NULL && (command->needs & NEEDS_ONLINE) &&
        directory_find(&call->shard->people.directory, other->name.folded).place.whereabouts ==
            WHERE_OFFLINE) {
        chat_call_answer(call, "%s is not online.", named_label(other).text);
        return false;
    }
    return (command->needs & NEEDS_VOICE) == 0 || !talk_is_muted(&call->shard->talk, call->player);
}

static void run(const struct chat_call *call, const struct chat_command *command)
{
    if (has_needs_met(call, command)) {
        command->run(call);
    }
}

static enum job_progress resolve_name(struct question *question, struct database *database,
                                      bool writable)
{
    (void)writable;
    struct naming_question *asked = CONTAINER_OF(question, struct naming_question, question);
    asked->is_resolved = naming_resolve(&asked->naming, database, asked->arguments,
                                        asked->command->naming != NAMES_PLAYER_AND_TEXT);
    return JOB_FINISHED;
}

static void run_with_name(struct question *question, struct session *session)
{
    const struct naming_question *asked = CONTAINER_OF(question, struct naming_question, question);
    if (session == NULL || session->player == NULL) {
        return;
    }

    const char *rest = asked->arguments + asked->naming.length;
    struct chat_call call = {asked->shard, session->player, &asked->naming.named,
                             &asked->naming.record, rest + strspn(rest, " ")};
    if (asked->is_resolved) {
        run(&call, asked->command);
    } else {
        chat_call_answer(&call, "%s", asked->naming.error.text);
    }
}

static enum refusal begin(const struct chat_call *call, const struct chat_command *command)
{
    bool is_bare = call->text[0] == '\0';
    bool is_keyword = command->keyword != NULL && strcasecmp(call->text, command->keyword) == 0;
    if (command->naming == NAMES_NOBODY || is_keyword ||
        (is_bare && command->naming == NAMES_PLAYER_OR_NONE)) {
        run(call, command);
        return REFUSAL_NONE;
    }
    if (is_bare) {
        tell_usage(call, command);
        return REFUSAL_NONE;
    }

    struct naming_question asked = {
        {.request = MESSAGE_SAY, .run = resolve_name, .answer = run_with_name},
        call->shard,
        command};
    TEXT_COPY(asked.arguments, call->text);
    return QUESTION_ASK(call->shard->store, call->player->session, &asked);
}

/* /report is both a player's command and, with nothing but a number, a moderator's. */
static bool is_for_console(const struct chat_call *call, const char *name)
{
    const struct command *command = command_named(name);
    bool is_moderator = call->player->rights.role != ROLE_PLAYER;
    if (chat_command_named(name) == NULL) {
        return command != NULL && (is_moderator || (command->traits & COMMAND_IN_CHAT));
    }

    int64_t id;
    return is_moderator && command != NULL && (command->traits & COMMAND_IN_CHAT) &&
           text_to_int(call->text, 1, INT64_MAX, &id);
}

enum refusal chat_run(struct shard *shard, struct player *player, const char *line)
{
    if (!allowance_spend(&player->allowances.chat, &rate_player_chat, shard->context.now_ms)) {
        return REFUSAL_CHAT_TOO_FAST;
    }

    char name[CODE_SIZE];
    line += strspn(line, " ");
    size_t length = strcspn(line, " ");
    text_clean(name, sizeof name, line, length);
    struct chat_call call = {shard, player, .text = line + length + strspn(line + length, " ")};
    if (is_for_console(&call, name)) {
        return chat_console_run(shard, player, line);
    }

    const struct chat_command *command = chat_command_named(name);
    if (command != NULL) {
        return begin(&call, command);
    }

    if (name[0] == '\0' || strcmp(name, "?") == 0 || strcasecmp(name, "help") == 0) {
        chat_help_run(&call);
    } else {
        chat_help_refuse(&call, name);
    }
    return REFUSAL_NONE;
}
