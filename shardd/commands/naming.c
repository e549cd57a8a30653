#include "shardd/commands/naming.h"

#include <string.h>

#include "base/text.h"
#include "shardd/admin/invocation/subject.h"
#include "shardd/records/standings.h"

/* Phones and word processors turn straight quotes into the others. */
static const struct quotes {
    const char *opening;
    const char *closing;
} all_quotes[] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}, {"„", "“"}};

/* The bytes of the arguments that may be a name, and where the rest begins. */
struct span {
    size_t start;
    size_t end;
    size_t rest;
};

static bool find_quoted(const char *arguments, struct span *span)
{
    for (int i = 0; i < COUNT_OF(all_quotes); i++) {
        const struct quotes *quotes = &all_quotes[i];
        size_t start = strlen(quotes->opening);
        const char *closing = strncmp(arguments, quotes->opening, start) == 0
                                  ? strstr(arguments + start, quotes->closing)
                                  : NULL;
        if (closing != NULL) {
            size_t end = (size_t)(closing - arguments);
            *span = (struct span){start, end, end + strlen(quotes->closing)};
            return true;
        }
    }
    return false;
}

/* People address each other as "@bob", "bob:" and "bob,". Returns how many readings there are. */
static int list_readings(const char *arguments, bool is_whole, struct span spans[MAX_READINGS])
{
    if (find_quoted(arguments, &spans[0])) {
        return 1;
    }

    size_t start = arguments[0] == '@' ? 1 : 0;
    int count = 0;
    for (size_t end = start; arguments[end] != '\0' && count < MAX_READINGS;) {
        end += strspn(arguments + end, " ");
        end += is_whole ? strlen(arguments + end) : strcspn(arguments + end, " ");
        bool is_closed = strchr(":,", arguments[end - 1]) != NULL;
        spans[count++] = (struct span){start, is_closed ? end - 1 : end, end};
        if (is_closed) {
            break;
        }
    }
    return count;
}

static void copy_span(char text[CHAT_SIZE], const char *arguments, const struct span *span)
{
    text_clean(text, CHAT_SIZE, arguments + span->start, span->end - span->start);
}

static bool refuse_unknown(struct naming *naming, struct database *database, const char *typed)
{
    struct name name;
    char nearest[NAME_SIZE] = "";
    if (name_parse(&name, typed)) {
        subject_find_nearest(database, &name, nearest);
    }
    return nearest[0] != '\0'
               ? FAIL(&naming->error, "Nobody is named %s. Did you mean %s?", typed, nearest)
               : FAIL(&naming->error, "Nobody is named %s. /who lists who is online.", typed);
}

bool naming_resolve(struct naming *naming, struct database *database, const char *arguments,
                    bool is_whole)
{
    struct span spans[MAX_READINGS] = {0};
    char typed[CHAT_SIZE];
    int count = list_readings(arguments, is_whole, spans);
    *naming = (struct naming){0};

    for (int i = 0; i < count; i++) {
        copy_span(typed, arguments, &spans[i]);
        int64_t account = standings_find(database, text_trim(typed));
        if (account != 0 && naming->named.account != 0) {
            return FAIL(&naming->error, "That could mean \"%s\" or \"%s\". Put the name in quotes.",
                        naming->record.name, typed);
        }
        if (account != 0) {
            naming->named.account = account;
            naming->length = spans[i].rest;
            standings_read_player(database, account, &naming->record);
        }
    }

    struct named *named = &naming->named;
    if (named->account == 0) {
        copy_span(typed, arguments, &spans[0]);
        return refuse_unknown(naming, database, typed);
    }

    TEXT_COPY(named->name.shown, naming->record.name);
    standings_read_folded(database, named->account, named->name.folded);
    named->is_program = naming->record.program;
    named->is_claimed = account_count_keys(database, named->account) > 0;
    return true;
}
