#include "shardd/commands/chat_help.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "shardd/admin/command_table.h"
#include "shardd/admin/invocation/authority.h"
#include "shardd/commands/chat_table.h"
#include "shardd/commands/paragraph.h"

enum {
    MOST_TYPING_SLIPS = 2
};

struct entry {
    const char *group;
    const char *name;
    const char *arguments;
    const char *summary;
    bool is_offered;
};

struct entries {
    struct entry all[MAX_LISTED_COMMANDS];
    int count;
};

static void add(struct entries *entries, struct entry entry)
{
    if (entries->count < MAX_LISTED_COMMANDS) {
        entries->all[entries->count++] = entry;
    }
}

static void gather(const struct player *player, struct entries *entries)
{
    entries->count = 0;
    add(entries, (struct entry){chat_groups[0].title, "help", "[COMMAND]",
                                "lists the commands, or explains one", true});
    for (const struct chat_group *group = chat_groups; group->title != NULL; group++) {
        for (const struct chat_command *one = group->commands; one->name != NULL; one++) {
            add(entries, (struct entry){group->title, one->name, one->arguments, one->summary,
                                        one->is_offered == NULL || one->is_offered(player)});
        }
    }
    for (const struct command_group *group = command_groups; group->title != NULL; group++) {
        for (const struct command *one = group->commands; one->name != NULL; one++) {
            if (authority_allows(player->rights.role, one)) {
                add(entries, (struct entry){"Moderate", one->name, one->usage, one->summary, true});
            }
        }
    }
}

static const char *gap_before(const struct entry *entry)
{
    return entry->arguments[0] != '\0' ? " " : "";
}

static void list_all(const struct chat_call *call, const struct entries *entries)
{
    struct paragraph paragraph = {0};
    for (int i = 0; i < entries->count; i++) {
        const struct entry *entry = &entries->all[i];
        if (i == 0 || strcmp(entry->group, entries->all[i - 1].group) != 0) {
            char heading[NAME_SIZE];
            TEXT_FORMAT(heading, "%s: ", entry->group);
            paragraph_end(&paragraph);
            paragraph = paragraph_begin(call, heading, ", ");
        }
        if (entry->is_offered) {
            paragraph_add(&paragraph, "/%s%s%s", entry->name, gap_before(entry), entry->arguments);
        }
    }
    paragraph_end(&paragraph);
    chat_call_answer(call, "/help COMMAND explains one. To chat with a slash in front, type two.");
}

void chat_help_run(const struct chat_call *call)
{
    struct entries entries;
    gather(call->player, &entries);
    const char *wanted = call->text + (call->text[0] == '/' ? 1 : 0);
    if (wanted[0] == '\0') {
        list_all(call, &entries);
        return;
    }

    bool is_found = false;
    for (const struct entry *entry = entries.all; entry < entries.all + entries.count; entry++) {
        if (strcasecmp(entry->name, wanted) == 0) {
            chat_call_answer(call, "/%s%s%s: %s.", entry->name, gap_before(entry), entry->arguments,
                             entry->summary);
            is_found = true;
        }
    }
    if (!is_found) {
        chat_help_refuse(call, wanted);
    }
}

void chat_help_refuse(const struct chat_call *call, const char *typed)
{
    struct entries entries;
    gather(call->player, &entries);

    /* Any two short words are a few slips apart. */
    int least = MIN(MOST_TYPING_SLIPS + 1, ((int)strlen(typed) + 1) / 2 + 1);
    const char *nearest = NULL;
    for (int i = 0; i < entries.count; i++) {
        int distance = text_distance(entries.all[i].name, typed);
        if (distance < least && distance < (int)strlen(entries.all[i].name)) {
            least = distance;
            nearest = entries.all[i].name;
        }
    }

    if (nearest != NULL) {
        chat_call_answer(call, "There is no /%s, and nobody saw it. Did you mean /%s?", typed,
                         nearest);
    } else {
        chat_call_answer(call, "There is no /%s, and nobody saw it. /help lists the commands.",
                         typed);
    }
}

void chat_help_list(const struct player *player, struct command_list *list)
{
    struct entries entries;
    gather(player, &entries);

    *list = (struct command_list){0};
    for (const struct entry *entry = entries.all; entry < entries.all + entries.count; entry++) {
        bool is_listed = false;
        for (int i = 0; i < list->rows_count; i++) {
            is_listed = is_listed || strcmp(list->rows[i].name, entry->name) == 0;
        }
        if (!is_listed) {
            struct command_listing *row = &list->rows[list->rows_count++];
            TEXT_COPY(row->name, entry->name);
            TEXT_COPY(row->arguments, entry->arguments);
        }
    }
}
