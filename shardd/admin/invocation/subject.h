/* Whom a moderator means. A name may have blanks in it and no quotes, so the first word, the first
 * two and so on are each a reading, and the one that names a player is taken. */
#pragma once

#include "base/name.h"
#include "shardd/players/player.h"

enum {
    MAX_READINGS = (NAME_MAX_CHARACTERS + 1) / 2
};

struct reading {
    struct name name;
    int word_count;
    int64_t account; /* 0 until it is known to have one */

    /* Whoever is online under it. */
    bool is_online;
    bool holds_key;
    struct credential credential;
    struct address address;
};

struct subject {
    struct reading readings[MAX_READINGS];
    int count;
};

/* On the main loop. `first` stands for the first word, without any tag. Quotes, a colon or a
 * duration end a name. */
void subject_read(struct subject *subject, const struct players *players, const char *first,
                  const char *const *words, int word_count);

/* On the store thread: also counts the names of those who are not online. */
void subject_look_up(struct subject *subject, struct database *database);

/* Sets `reading` to the one that names a player, or to NULL. Fails if several do. */
bool subject_choose(const struct subject *subject, const struct reading **reading,
                    struct error *error);

/* On the store thread. The name of a player that is spelled almost so, or "". */
void subject_find_nearest(struct database *database, const struct name *name,
                          char nearest[NAME_SIZE]);
