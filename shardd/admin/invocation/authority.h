/* What a moderator may do from chat. The admin socket has none of these limits. Each check sets the
 * invocation's error. */
#pragma once

#include "shardd/admin/invocation/command.h"

enum {
    LONGEST_JUNIOR_MUTE_S = 86400
};

bool authority_allows(enum staff_role role, const struct command *command);

/* On the main loop. The second is for an address that is to be banned or muted. */
bool authority_check_command(struct invocation *invocation);
bool authority_check_network(struct invocation *invocation, const struct network *network);
bool authority_check_player(struct invocation *invocation, const struct player *player);

/* On the store thread. The second is for the invocation's sanction, whether it is to be made or
 * lifted, and the third for one that is to be made. */
bool authority_check_account(struct invocation *invocation, int64_t account);
bool authority_check_target(struct invocation *invocation);
bool authority_check_term(struct invocation *invocation);

/* After the second, for a sanction that is to be lifted. */
bool authority_check_lifting(struct invocation *invocation);
