/* What the client has asked the shard about people and commands. The answers are large, and a
 * gateway has thousands of clients, so each is kept only from its question until it is dropped. */
#pragma once

#include "proto/message.h"

struct people_lookup {
    bool is_wanted;
    bool is_awaited; /* `answer` is to an earlier question, if there is one */
    struct ask_people question;
    int64_t asked_ms;
    struct people *answer; /* or NULL */
    int answers;           /* rises with each */
};

/* A zeroed one wants nothing. */
struct lookups {
    struct people_lookup list;  /* a page of the list of people */
    struct people_lookup names; /* those that could complete what is being typed */

    char wanted_player[NAME_SIZE];  /* or "" */
    struct player_profile *profile; /* or NULL */

    bool wants_census;
    struct census *census; /* or NULL */

    bool wants_commands;
    struct command_list *commands; /* or NULL */
};

/* Each ignores an answer that isn't wanted. */
void lookups_take_people(struct lookups *lookups, const struct people *people);
void lookups_take_profile(struct lookups *lookups, const struct player_profile *profile);
void lookups_take_census(struct lookups *lookups, const struct census *census);
void lookups_take_commands(struct lookups *lookups, const struct command_list *commands);

void lookups_drop_people(struct people_lookup *lookup);
void lookups_drop_profile(struct lookups *lookups);
void lookups_drop_commands(struct lookups *lookups);
void lookups_drop_all(struct lookups *lookups);

/* By its name, without the slash. NULL unless the shard has said that the player may use it. */
const struct command_listing *lookups_find_command(const struct lookups *lookups, const char *name);
