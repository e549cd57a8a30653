#include "shardd/admin/command_table.h"

#include <string.h>

#include "base/text.h"
#include "shardd/admin/account_commands.h"
#include "shardd/admin/backup_commands.h"
#include "shardd/admin/conduct_commands.h"
#include "shardd/admin/moderation_commands.h"
#include "shardd/admin/name_commands.h"
#include "shardd/admin/room_commands.h"
#include "shardd/admin/setting_commands.h"
#include "shardd/admin/shard_commands.h"
#include "shardd/admin/standing_commands.h"
#include "shardd/admin/stats_commands.h"
#include "shardd/admin/war_commands.h"

enum {
    MAX_TYPING_SLIPS = 2
};

const struct command_group command_groups[] = {
    {"The shard", shard_commands},
    {"Settings", setting_commands},
    {"Players and rooms", room_commands},
    {"Organised battles", standing_commands},
    {"The war", war_commands},
    {"Bans and mutes", moderation_commands},
    {"Reports and the audit", conduct_commands},
    {"Names", name_commands},
    {"A player's account", account_commands},
    {"Stats", stats_commands},
    {"Backups", backup_commands},
    {NULL},
};

const struct command *command_named(const char *name)
{
    for (const struct command_group *group = command_groups; group->title != NULL; group++) {
        for (const struct command *command = group->commands; command->name != NULL; command++) {
            if (strcasecmp(command->name, name) == 0) {
                return command;
            }
        }
    }
    return NULL;
}

/* People run what is suggested. So a command that changes anything is offered only if it is known
 * to stop and erase nothing. */
static bool may_suggest(const struct command *command)
{
    static const char *const harmless[] = {"start", "reload", "set", "load_cfg", "say"};
    for (int i = 0; i < COUNT_OF(harmless); i++) {
        if (strcmp(command->name, harmless[i]) == 0) {
            return true;
        }
    }
    return (command->traits & COMMAND_ACTS) == 0;
}

struct suggestion {
    const char *name; /* NULL while nothing is near enough */
    int distance;
};

static void consider(struct suggestion *best, const char *name, const char *typed)
{
    int distance = text_distance(name, typed);
    if (distance < best->distance) {
        *best = (struct suggestion){name, distance};
    }
}

static bool refuse_unknown(struct invocation *invocation, const char *typed)
{
    struct suggestion best = {.distance = MAX_TYPING_SLIPS + 1};
    for (const struct command_group *group = command_groups; group->title != NULL; group++) {
        for (const struct command *command = group->commands; command->name != NULL; command++) {
            if (may_suggest(command)) {
                consider(&best, command->name, typed);
            }
        }
    }
    for (int i = 0; i < settings_table.count; i++) {
        consider(&best, settings_table.rows[i].key, typed);
    }

    if (best.name == NULL) {
        return COMMAND_MISUSE(invocation, "unknown command '%s'; 'help' lists them", typed);
    }
    return COMMAND_MISUSE(invocation, "unknown command '%s'; did you mean '%s'?", typed, best.name);
}

static bool copy_arguments(struct invocation *invocation, const char *const *words, int count)
{
    size_t used = 0;
    for (int i = 0; i < count; i++) {
        /* Cleaning can make three bytes of one. */
        if (used + 3 * strlen(words[i]) >= sizeof invocation->text) {
            return COMMAND_MISUSE(invocation, "the command is too long");
        }

        invocation->arguments[invocation->argument_count++] = invocation->text + used;
        text_copy(invocation->text + used, sizeof invocation->text - used, words[i]);
        used += strlen(invocation->text + used) + 1;
    }
    return true;
}

bool command_parse(struct invocation *invocation, const char *const *words, int word_count)
{
    if (word_count < 1 || word_count >= MAX_COMMAND_WORDS) {
        return COMMAND_MISUSE(invocation, "expected 1 to %d words, with every quote closed",
                              MAX_COMMAND_WORDS - 1);
    }

    const struct command *command = command_named(words[0]);
    int first = command != NULL ? 1 : 0;
    if (command == NULL && setting_find(&settings_table, words[0], &invocation->error) != NULL) {
        command = command_named(word_count > 1 ? "set" : "get");
    }
    if (command == NULL) {
        return refuse_unknown(invocation, words[0]);
    }
    if (word_count - first < command->least_arguments ||
        word_count - first > command->most_arguments) {
        return COMMAND_MISUSE(invocation, "usage: %s %s", command->name, command->usage);
    }

    invocation->command = command;
    return copy_arguments(invocation, words + first, word_count - first);
}
