#include "shardd/admin/account_commands.h"

#include <string.h>

#include "shardd/records/erasure.h"
#include "shardd/records/player_export.h"
#include "shardd/shard/departure.h"

static bool promotes(const struct invocation *invocation)
{
    return invocation->argument_count == 1 || strcasecmp(invocation->arguments[1], "on") == 0;
}

static bool check_switch(struct invocation *invocation)
{
    return promotes(invocation) || strcasecmp(invocation->arguments[1], "off") == 0 ||
           COMMAND_MISUSE(invocation, "expected on or off, not '%s'", invocation->arguments[1]);
}

static bool write_admin(struct invocation *invocation)
{
    int64_t id = command_find_account(invocation);
    if (id != 0 && promotes(invocation) && account_count_keys(invocation->database, id) == 0) {
        return FAIL(&invocation->error,
                    "anyone can log in as %s, since no key has claimed the name",
                    invocation->arguments[0]);
    }

    account_set_admin(invocation->database, id, promotes(invocation));
    return id != 0;
}

static json_t *admin(struct invocation *invocation)
{
    struct player *player = players_find(&invocation->shard->players, invocation->name.folded);
    if (player != NULL) {
        player->rights.is_admin = player->rights.holds_key && promotes(invocation);
    }
    return command_done(promotes(invocation) ? "%s is an admin, and can type /help in chat."
                                             : "%s is not an admin.",
                        invocation->arguments[0]);
}

static json_t *admins(struct invocation *invocation)
{
    return sql_json(invocation->database,
                    "SELECT name, " SQL_TIME("last_seen") " FROM players WHERE admin ORDER BY name",
                    NULL);
}

static bool write_reset(struct invocation *invocation)
{
    int64_t id = command_find_account(invocation);
    account_reset_keys(invocation->database, id);
    return id != 0;
}

/* Whoever is online came with a key that may have been stolen. */
static json_t *reset_keys(struct invocation *invocation)
{
    struct player *player = players_find(&invocation->shard->players, invocation->name.folded);
    if (player != NULL) {
        departure_expel(invocation->shard, player, REFUSAL_KEYS_RESET);
    }
    return command_done("The next key to log in as %s claims the name.", invocation->arguments[0]);
}

static json_t *export_player(struct invocation *invocation)
{
    int64_t id = command_find_account(invocation);
    return id != 0 ? player_export_read(invocation->database, id) : NULL;
}

static bool write_erasure(struct invocation *invocation)
{
    int64_t id = command_find_account(invocation);
    erasure_erase_player(invocation->database, id, invocation->now_s);
    return id != 0;
}

static json_t *forget(struct invocation *invocation)
{
    departure_note_erased(invocation->shard, invocation->name.folded);
    return command_done("Erased %s. Backups that were made before now still have them.",
                        invocation->arguments[0]);
}

const struct command account_commands[] = {
    {"admin", "NAME [on|off]", "let a player moderate from chat, or no longer", 1, 2, COMMAND_ACTS,
     admin, check_switch, write_admin},
    {"admins", "", "those who may", .traits = COMMAND_READS_DATABASE, admins},
    {"reset_keys", "NAME", "free a name from its keys, and keep its stats", 1, 1, COMMAND_ACTS,
     reset_keys, .write = write_reset},
    {"export", "NAME", "everything that is stored about a player", 1, 1, COMMAND_READS_DATABASE,
     export_player},
    {"forget", "NAME", "erase it", 1, 1, COMMAND_ACTS | COMMAND_SCRUBS, forget,
     .write = write_erasure},
    {NULL},
};
