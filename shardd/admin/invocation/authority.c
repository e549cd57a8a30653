#include "shardd/admin/invocation/authority.h"

#include <string.h>

#include "shardd/records/sanction_rows.h"
#include "shardd/shard/shard.h"

static bool is_in_chat(const struct invocation *invocation)
{
    return invocation->asker.session_id != 0;
}

static bool is_about_another(const struct invocation *invocation, int64_t account)
{
    return is_in_chat(invocation) && account != invocation->asker.account;
}

static bool is_junior(const struct invocation *invocation)
{
    return is_in_chat(invocation) && invocation->asker.role == ROLE_JUNIOR;
}

static bool refuse_moderator(struct invocation *invocation)
{
    return FAIL(&invocation->error, "that concerns another moderator, so it takes shardctl");
}

bool authority_allows(enum staff_role role, const struct command *command)
{
    return role != ROLE_PLAYER && (command->traits & COMMAND_IN_CHAT) != 0 &&
           (role == ROLE_ADMIN || (command->traits & COMMAND_FOR_JUNIORS) != 0);
}

bool authority_check_command(struct invocation *invocation)
{
    const struct command *command = invocation->command;
    if (!is_in_chat(invocation) || authority_allows(invocation->asker.role, command)) {
        return true;
    }
    return (command->traits & COMMAND_IN_CHAT) == 0
               ? FAIL(&invocation->error, "%s can't be run from chat", command->name)
               : FAIL(&invocation->error,
                      "a junior moderator can read reports, kick, and mute for up to a day");
}

bool authority_check_network(struct invocation *invocation, const struct network *network)
{
    if (!is_in_chat(invocation)) {
        return true;
    }

    struct address first = {0};
    memcpy(first.ip, network->ip, IP_SIZE);
    if (network->bits < network_around(&first).bits) {
        return FAIL(&invocation->error, "a range of addresses takes shardctl");
    }

    const struct player *player;
    TAILQ_FOREACH (player, &invocation->shard->players.all, links.all) {
        if (network_contains(network, player->address.ip) &&
            !authority_check_player(invocation, player)) {
            return false;
        }
    }
    return true;
}

bool authority_check_player(struct invocation *invocation, const struct player *player)
{
    return !is_about_another(invocation, player->account) || player->rights.role == ROLE_PLAYER ||
           refuse_moderator(invocation);
}

bool authority_check_account(struct invocation *invocation, int64_t account)
{
    return !is_about_another(invocation, account) ||
           account_role(invocation->database, account) == ROLE_PLAYER ||
           refuse_moderator(invocation);
}

bool authority_check_target(struct invocation *invocation)
{
    const struct sanction *sanction = &invocation->sanction;
    if (!is_in_chat(invocation)) {
        return true;
    }
    if (is_junior(invocation) && invocation->name.folded[0] == '\0') {
        return FAIL(&invocation->error, "a junior moderator can mute only by name");
    }

    /* A sanction follows its keys to any name, so a moderator's second name is theirs too. */
    for (int i = 0; i < sanction->key_count; i++) {
        if (account_key_is_moderators(invocation->database, sanction->keys[i],
                                      invocation->asker.account)) {
            return refuse_moderator(invocation);
        }
    }
    return authority_check_account(invocation, invocation->about);
}

/* Once authority_check_target() has passed, any moderator's key in it is the asker's. */
static bool covers_asker(const struct invocation *invocation)
{
    const struct sanction *sanction = &invocation->sanction;
    bool covers = invocation->about == invocation->asker.account;
    for (int i = 0; i < sanction->key_count && is_in_chat(invocation); i++) {
        covers = covers || account_key_is_moderators(invocation->database, sanction->keys[i], 0);
    }
    return is_in_chat(invocation) && covers;
}

static bool refuse_own_relief(struct invocation *invocation)
{
    return FAIL(&invocation->error, "to lift or shorten your own takes shardctl");
}

bool authority_check_lifting(struct invocation *invocation)
{
    return !covers_asker(invocation) || refuse_own_relief(invocation);
}

bool authority_check_term(struct invocation *invocation)
{
    const struct sanction *sanction = &invocation->sanction;
    if (sanction->expires_s != 0 && covers_asker(invocation) &&
        sanction_rows_outlast(invocation->database, sanction)) {
        return refuse_own_relief(invocation);
    }
    if (!is_junior(invocation)) {
        return true;
    }
    if (sanction->expires_s == 0 ||
        sanction->expires_s - sanction->made_s > LONGEST_JUNIOR_MUTE_S) {
        return FAIL(&invocation->error,
                    "a junior moderator can mute for up to a day: mute NAME 1d REASON");
    }
    return !sanction_rows_outlast(invocation->database, sanction) ||
           FAIL(&invocation->error, "they are muted for longer than that already");
}
