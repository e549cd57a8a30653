/* A player's circle: their friends, whom they ignore, and whether they hide from the rest. */
#pragma once

#include "proto/message.h"
#include "shardd/store/sql.h"

enum {
    MAX_FRIENDS = 200, /* with those who have yet to answer */
    MAX_IGNORED = 200,
    MAX_LISTED_ASKERS = 50, /* the newest */
    MAX_RELATIONS = MAX_FRIENDS + MAX_IGNORED + MAX_LISTED_ASKERS,
};

enum relation_kind {
    RELATION_FRIEND,
    RELATION_IGNORE
};

struct relation {
    int64_t account;
    struct name name;
    enum friendship friendship;
    bool is_ignored;
    bool is_program;
};

/* A zeroed one is empty. */
struct social_circle {
    struct relation *all; /* in the order of their folded names */
    int count;
    bool is_hidden;
};

/* Replaces what it held. Friendships are left out for one who has not shown the name's key. */
void circle_read(struct database *database, int64_t account, bool holds_key,
                 struct social_circle *circle);

/* Leaves it empty. */
void circle_free(struct social_circle *circle);

/* Never NULL: a stranger has a zeroed one. */
const struct relation *circle_find(const struct social_circle *circle, const char *folded);

/* False if they have as many of that kind as they may. */
bool circle_add(struct database *database, int64_t account, int64_t other, enum relation_kind kind,
                int64_t now_s);

/* A friendship, or a request for one, ends on both sides. Returns whether there was any. */
bool circle_remove(struct database *database, int64_t account, int64_t other,
                   enum relation_kind kind);
void circle_set_hidden(struct database *database, int64_t account, bool is_hidden);
