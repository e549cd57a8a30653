/* The main loop's copy of the bans and mutes, and who they apply to. */
#pragma once

#include "shardd/records/sanction.h"

/* Whom to check. The name may be empty. */
struct suspect {
    const char *folded;
    const struct credential *credential;
    const struct address *address;
};

/* Takes over a list that has been loaded, and leaves it empty. */
void sanctions_replace(struct sanctions *sanctions, struct sanctions *loaded);
void sanctions_clear(struct sanctions *sanctions);

bool sanctions_covers(const struct sanction *sanction, const struct suspect *suspect);

/* The oldest that is in force, or NULL. */
const struct sanction *sanctions_find(const struct sanctions *sanctions, enum sanction_kind kind,
                                      const struct suspect *suspect, int64_t now_s);

/* Each replaces or removes the one of that kind with that target. */
void sanctions_add(struct sanctions *sanctions, const struct sanction *sanction);
void sanctions_remove(struct sanctions *sanctions, const struct sanction *sanction);

void sanctions_expire(struct sanctions *sanctions, int64_t now_s);

/* Extends those on a name to a key that has been added to it. */
void sanctions_follow_key(struct sanctions *sanctions, const char *folded,
                          const uint8_t key[KEY_SIZE]);

/* These do to this copy what a renaming and an erasure have done to the database. */
void sanctions_follow_name(struct sanctions *sanctions, const char *folded, const char *new_folded);
void sanctions_forget_name(struct sanctions *sanctions, const char *folded);
