/* What admins and moderators have done. */
#pragma once

#include "base/name.h"
#include "shardd/store/sql.h"

enum {
    MAX_AUDIT_ROWS = 100000,
    AUDIT_ARGUMENTS_SIZE = 1024,
};

struct audit_row {
    int64_t time_s;
    char actor[NAME_SIZE];
    const char *command;
    char arguments[AUDIT_ARGUMENTS_SIZE];
    int64_t moderator; /* the account of one who typed it in chat, or 0 */
    int64_t about;     /* that of the player whom it names, or 0 */
};

/* A player who has been erased meanwhile is left out of it. */
void audit_add(struct database *database, const struct audit_row *row);

/* [{time, by, command}], newest first. */
json_t *audit_read(struct database *database, int64_t most);

/* Keeps that something was done, but not by or to this player. */
void audit_make_anonymous(struct database *database, int64_t account);
