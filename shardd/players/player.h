/* A person who is on the shard, and the table of them all. A player outlives their session while a
 * match holds their seat. Owned by the main loop. */
#pragma once

#include "shardd/cluster/cluster.h"
#include "shardd/players/company.h"
#include "shardd/players/sanctions.h"
#include "shardd/sessions/session.h"

enum location {
    LOCATION_NONE, /* only between two others */
    LOCATION_SHARD_SCREEN,
    LOCATION_ROOM,
    LOCATION_WATCHING
};

/* What lets them act as their name. */
struct rights {
    bool is_claimed;
    bool holds_key; /* one of the name's own, which a role needs */
    enum staff_role role;
};

/* What they have been sent, by the version of each thing. */
struct sent {
    uint32_t room;
    uint32_t settings;
    uint32_t war;
    uint32_t page; /* of the shard screen */
    bool lacks_page;
    int32_t first_room; /* of the page that they want */
    int64_t chat_line;  /* of the shard screen */
};

struct player {
    member_id id;
    int64_t account;
    char name[NAME_SIZE];
    char folded[NAME_KEY_SIZE];
    bool is_program; /* as their record said when they came */
    struct rights rights;
    struct choices choices;
    struct war_allegiance allegiance;
    struct player_record record;  /* as of their last saved round */
    struct credential credential; /* those of their last login */
    struct address address;
    struct visit_row visit;
    int64_t silent_since_s; /* while their link is lost; otherwise 0 */

    struct session *session; /* NULL while their seat is held */
    int64_t held_until_ms;
    bool is_restored; /* after a crash, and they have yet to come back */
    bool away;        /* their session lives, but the terminal behind it has stopped answering */

    enum location location;
    struct room *room;   /* that they are in or are watching */
    bool has_just_moved; /* from another shard, to enter a room here */
    struct sent sent;
    struct company company;
    struct idleness idleness;

    struct {
        struct allowance chat;
        struct allowance rooms;
        struct allowance starts;
    } allowances;

    struct {
        TAILQ_ENTRY(player) all;
        TAILQ_ENTRY(player) browsing;
        LIST_ENTRY(player) room;
        struct index_entry name;
        struct index_entry account;
    } links;
};

struct players {
    struct context *context;
    struct cluster *cluster;
    struct sanctions sanctions;

    TAILQ_HEAD(player_list, player) all; /* newest first */
    struct index by_name;
    struct index by_account;
    int count;         /* with those whose seat is held */
    int program_count; /* of those */
    int32_t last_id;
    uint32_t version; /* changes as they come and go */

    /* Those on the shard screen, in the order of their turns to be brought up to date. */
    TAILQ_HEAD(, player) browsing;
    int browsing_count;
    uint32_t browsing_version; /* changes when one of them needs a page */
};

void players_init(struct players *players, struct context *context, struct cluster *cluster);

/* Once there are none. */
void players_destroy(struct players *players);

/* Each gives a player with no location. The second takes one that has been filled in. */
struct player *players_admit(struct players *players, const struct name *name,
                             const struct account *account);
void players_add(struct players *players, struct player *player);

/* For one who is in no room; and for one who was never added. */
void players_free(struct players *players, struct player *player);
void player_free(struct player *player);

struct player *players_find(const struct players *players, const char *folded);
struct player *players_find_account(const struct players *players, int64_t account);
int players_count_connected(const struct players *players);

/* The only way that a location changes. One who is put on the shard screen, even if they were
 * there, has the next turn. */
void players_locate(struct players *players, struct player *player, enum location location,
                    struct room *room);

/* Puts them on the shard screen's first page, with its chat still to come. */
void players_send_to_shard_screen(struct players *players, struct player *player);

/* The ban or mute that is in force against a session, or NULL. */
const struct sanction *players_find_sanction(const struct players *players,
                                             const struct session *session,
                                             enum sanction_kind kind);

/* Says goodbye to their session, if they have one. They stay. */
void player_dismiss(struct player *player, enum refusal refusal);
void player_dismiss_with(struct player *player, const struct goodbye *goodbye);

/* Their name as others read it. */
static inline struct name_label player_label(const struct player *player)
{
    return name_label(player->name, player->is_program);
}

/* The room of which they are a member, or NULL. */
static inline struct room *player_own_room(const struct player *player)
{
    return player->location == LOCATION_ROOM ? player->room : NULL;
}
