#include "shardd/admin/account_commands.h"

#include <string.h>

#include "shardd/records/erasure.h"
#include "shardd/records/player_export.h"
#include "shardd/shard/departure.h"

static const struct promotion {
    const char *word;
    enum staff_role role;
    const char *outcome;
} promotions[] = {
    {"on", ROLE_ADMIN, "is an admin, and can type /help in chat"},
    {"junior", ROLE_JUNIOR, "is a junior moderator, and can type /help in chat"},
    {"off", ROLE_PLAYER, "is not an admin"},
};

/* NULL if the word is none of them. */
static const struct promotion *promotion_of(const struct invocation *invocation)
{
    for (int i = 0; i < COUNT_OF(promotions); i++) {
        if (invocation->argument_count == 1 ||
            strcasecmp(invocation->arguments[1], promotions[i].word) == 0) {
            return &promotions[i];
        }
    }
    return NULL;
}

static bool check_promotion(struct invocation *invocation)
{
    return promotion_of(invocation) != NULL ||
           COMMAND_MISUSE(invocation, "expected on or off, or junior, not '%s'",
                          invocation->arguments[1]);
}

static bool write_admin(struct invocation *invocation)
{
    enum staff_role role = promotion_of(invocation)->role;
    int64_t id = command_find_account(invocation);
    if (id != 0 && role != ROLE_PLAYER && account_count_keys(invocation->database, id) == 0) {
        return FAIL(&invocation->error,
                    "anyone can log in as %s, since no key has claimed the name",
                    invocation->arguments[0]);
    }

    account_set_role(invocation->database, id, role);
    return id != 0;
}

static json_t *admin(struct invocation *invocation)
{
    const struct promotion *promotion = promotion_of(invocation);
    struct player *player = players_find_account(&invocation->shard->players, invocation->about);
    if (player != NULL && player->rights.holds_key) {
        player->rights.role = promotion->role;
    }
    return command_done("%s %s.", invocation->arguments[0], promotion->outcome);
}

static json_t *admins(struct invocation *invocation)
{
    static const char query[] =
        "SELECT name, " SQL_TIME("last_seen") ", iif(admin, 'admin', 'junior') AS role FROM players"
                                              " WHERE id IN (" SELECT_MODERATORS ") ORDER BY name";
    return sql_json(invocation->database, query, NULL);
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
    departure_note_erased(invocation->shard, invocation->about, invocation->name.folded);
    return command_done("Erased %s. Backups that were made before now still have them.",
                        invocation->arguments[0]);
}

const struct command account_commands[] = {
    {"admin", "NAME [on|junior|off]", "let a player moderate from chat, or no longer", 1, 2,
     COMMAND_ACTS, admin, check_promotion, write_admin},
    {"admins", "", "those who may", .traits = COMMAND_READS_DATABASE, admins},
    {"reset_keys", "NAME", "free a name from its keys, and keep its stats", 1, 1, COMMAND_ACTS,
     reset_keys, .write = write_reset},
    {"export", "NAME", "everything that is stored about a player", 1, 1, COMMAND_READS_DATABASE,
     export_player},
    {"forget", "NAME", "erase it", 1, 1, COMMAND_ACTS | COMMAND_SCRUBS, forget,
     .write = write_erasure},
    {NULL},
};
