/* Codes with which a name can be registered although the shard is private, or the name reserved. */
#pragma once

#include "proto/message.h"
#include "shardd/store/sql.h"

enum {
    INVITATION_DAYS = 30,
    MAX_INVITATIONS = 10000,
};

/* Replaces any earlier one for that name. False if there are too many. */
bool invitations_issue(struct database *database, const char *folded, int64_t now_s,
                       char code[CODE_SIZE]);
bool invitations_accept(struct database *database, const char *folded, const char *code,
                        int64_t now_s);

/* Returns whether there was one. */
bool invitations_delete(struct database *database, const char *folded);
