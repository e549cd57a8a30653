#include "shardd/admin/conduct_commands.h"

#include <inttypes.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "shardd/admin/invocation/authority.h"
#include "shardd/records/conduct/alts.h"
#include "shardd/records/conduct/audit.h"
#include "shardd/records/conduct/reports.h"
#include "shardd/shard/shard.h"

enum {
    DEFAULT_AUDIT_ROWS = 50
};

/* A moderator must not learn who has reported them, so in chat those reports don't exist. */
static json_t *reports(struct invocation *invocation)
{
    return reports_read_open(invocation->database, 0, invocation->asker.account);
}

/* Returns its id, or 0 with the error set. */
static int64_t find_report(struct invocation *invocation)
{
    const char *word = invocation->arguments[0];
    int64_t id = 0;
    text_to_int(word + (word[0] == '#' ? 1 : 0), 1, INT64_MAX, &id);

    struct report_parties parties =
        reports_read_parties(invocation->database, id, invocation->asker.account);
    invocation->about = parties.target;
    invocation->reporter = parties.reporter;
    error_set(&invocation->error, "no report has the id '%s'; 'reports' lists the open ones", word);
    return parties.target != 0 ? id : 0;
}

static json_t *report(struct invocation *invocation)
{
    int64_t id = find_report(invocation);
    json_t *value = id != 0 ? reports_read(invocation->database, id) : NULL;
    if (value != NULL) {
        json_object_set_new(value, "replay",
                            command_replay_path(invocation, json_get_text(value, "match")));
    }
    return value;
}

static bool write_resolution(struct invocation *invocation)
{
    char note[COMMAND_LINE_SIZE];
    command_join(invocation, 1, note, sizeof note);
    if (strlen(note) >= CHAT_SIZE) {
        return COMMAND_MISUSE(invocation, "a note has at most %d bytes", CHAT_SIZE - 1);
    }

    int64_t id = find_report(invocation);
    return id != 0 && authority_check_account(invocation, invocation->about) &&
           (reports_resolve(invocation->database, id, note, invocation->now_s) ||
            FAIL(&invocation->error, "report %" PRId64 " is resolved already", id));
}

static json_t *resolve(struct invocation *invocation)
{
    report_desk_tell_outcomes(&invocation->shard->order.reports, invocation->reporter);
    return command_done("Resolved report %s. The reporter is told that, but not the note.",
                        invocation->arguments[0]);
}

static json_t *alts(struct invocation *invocation)
{
    int64_t id = command_find_account(invocation);
    return id != 0 ? alts_read(invocation->database, id) : NULL;
}

static json_t *audit(struct invocation *invocation)
{
    int64_t limit = DEFAULT_AUDIT_ROWS;
    return command_read_limit(invocation, 0, &limit) ? audit_read(invocation->database, limit)
                                                     : NULL;
}

const struct command conduct_commands[] = {
    {"reports", "", "the open reports, oldest first",
     .traits = COMMAND_READS_DATABASE | COMMAND_IN_CHAT | COMMAND_FOR_JUNIORS, reports},
    {"report", "ID", "one report, with its chat and its replay", 1, 1,
     COMMAND_READS_DATABASE | COMMAND_IN_CHAT | COMMAND_FOR_JUNIORS, report},
    {"resolve", "ID [NOTE]", "close a report, and tell its reporter", 1, ANY_NUMBER,
     COMMAND_MODERATES, resolve, .write = write_resolution},
    {"alts", "NAME", "names that share a key with one, or lately an address", 1, 1,
     COMMAND_READS_DATABASE | COMMAND_IN_CHAT, alts},
    {"audit", "[N]", "what admins and moderators have done, newest first", 0, 1,
     COMMAND_READS_DATABASE, audit},
    {"events", "[--since ID] [--follow]", "what has happened, as a line of JSON each", 0, 3,
     COMMAND_STREAMS},
    {NULL},
};
