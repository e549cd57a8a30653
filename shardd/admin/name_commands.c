#include "shardd/admin/name_commands.h"

#include "base/text.h"
#include "shardd/records/invitations.h"
#include "shardd/records/names/reserved_names.h"
#include "shardd/records/renaming.h"
#include "shardd/records/standings.h"
#include "shardd/shard/departure.h"

static bool read_name(struct invocation *invocation, struct name *name, const char *text)
{
    return name_parse(name, text) ||
           COMMAND_MISUSE(invocation, "'%s' can't be a name. %s", text, name_rule);
}

/* So a name with blanks in it needs no quotes. */
static bool read_whole_name(struct invocation *invocation)
{
    char text[COMMAND_LINE_SIZE];
    command_join(invocation, 0, text, sizeof text);
    return read_name(invocation, &invocation->name, text);
}

static bool prepare_rename(struct invocation *invocation)
{
    CLUSTER_FOREACH_OTHER (other, invocation->shard->cluster) {
        if (!other->summary.takes_letters) {
            return FAIL(&invocation->error,
                        "the shard %s would keep the old name; upgrade it first", other->id);
        }
    }
    return read_name(invocation, &invocation->new_name, invocation->arguments[1]);
}

static bool write_rename(struct invocation *invocation)
{
    int64_t id = command_find_account(invocation);
    return id != 0 && renaming_apply(invocation->database, id, &invocation->new_name,
                                     invocation->now_s, &invocation->error);
}

static json_t *rename_player(struct invocation *invocation)
{
    struct shard *shard = invocation->shard;
    sanctions_follow_name(&shard->players.sanctions, invocation->name.folded,
                          invocation->new_name.folded);
    departure_note_renamed(shard, invocation->about, invocation->new_name.shown);
    return command_done("%s is now %s, and logs in under that name. The old one is free.",
                        invocation->arguments[0], invocation->new_name.shown);
}

static bool check_unregistered(struct invocation *invocation)
{
    return standings_find(invocation->database, invocation->name.shown) == 0 ||
           FAIL(&invocation->error, "a player has the name '%s' already", invocation->name.shown);
}

static bool write_reservation(struct invocation *invocation)
{
    invocation->about = standings_find(invocation->database, invocation->name.shown);
    return reserved_names_add(invocation->database, &invocation->name) ||
           FAIL(&invocation->error, "%d names are reserved already", MAX_RESERVED_NAMES);
}

static json_t *reserve(struct invocation *invocation)
{
    return command_done(invocation->about != 0
                            ? "Reserved %s. The player who has it keeps it until you rename them."
                            : "Reserved %s. Only a code from 'invite' can register it.",
                        invocation->name.shown);
}

static bool write_release(struct invocation *invocation)
{
    return reserved_names_remove(invocation->database, &invocation->name) ||
           FAIL(&invocation->error,
                "no admin has reserved '%s'; 'invite' gives out a name that is built in",
                invocation->name.shown);
}

static json_t *unreserve(struct invocation *invocation)
{
    return command_done("%s is no longer reserved.", invocation->name.shown);
}

static json_t *reserved(struct invocation *invocation)
{
    return reserved_names_read(invocation->database);
}

static bool write_invitation(struct invocation *invocation)
{
    return check_unregistered(invocation) &&
           (invitations_issue(invocation->database, invocation->name.folded, invocation->now_s,
                              invocation->code) ||
            FAIL(&invocation->error, "%d invitations are open already", MAX_INVITATIONS));
}

static json_t *invite(struct invocation *invocation)
{
    return json_pack("{ss ss}", "name", invocation->name.shown, "code", invocation->code);
}

const struct command name_commands[] = {
    {"rename", "OLD NEW", "give a player another name, with their stats, keys and sanctions", 2, 2,
     COMMAND_ACTS, rename_player, prepare_rename, write_rename},
    {"reserve", "NAME", "keep a name, and those that look like it, from being registered", 1,
     ANY_NUMBER, COMMAND_ACTS, reserve, read_whole_name, write_reservation},
    {"unreserve", "NAME", "free it again", 1, ANY_NUMBER, COMMAND_ACTS, unreserve, read_whole_name,
     write_release},
    {"reserved", "", "the reserved names", .traits = COMMAND_READS_DATABASE, reserved},
    {"invite", "NAME", "a code that registers a name on a private shard, or a reserved one", 1,
     ANY_NUMBER, COMMAND_ACTS, invite, read_whole_name, write_invitation},
    {NULL},
};
