/* A room, and the directory of them all. A room joins a lobby's rules to the players and, while it
 * runs, to a match. Owned by the main loop. */
#pragma once

#include "proto/chat.h"
#include "shardd/common/load_gauge.h"
#include "shardd/events/event_log.h"
#include "shardd/players/player.h"
#include "shardd/rooms/access/charter.h"
#include "shardd/rooms/access/door.h"
#include "shardd/rooms/access/password.h"
#include "shardd/rooms/catalogs.h"
#include "shardd/war/war.h"

/* How far the replay of its match has got. */
struct recording {
    int64_t size;
    bool has_stopped;
};

/* What has come of crashes lately. */
struct probation {
    int32_t restorations;
    int32_t faults;
    int64_t restored_ms;
};

/* What it needs to go on after a crash. */
struct recovery {
    struct match_standing *standing; /* of its match, or NULL */
    int64_t goes_on_ms; /* at the latest, while a restored match waits for its people; or 0 */
    struct probation probation;
    bool is_stored;
    uint32_t stored_version; /* of its view */
};

struct room {
    int32_t id;
    char name[NAME_SIZE];
    char folded[NAME_KEY_SIZE];
    struct password_hash password;
    struct door door;
    bool closed; /* it lingers until its match has stopped */
    const struct catalog *catalog;
    struct lobby lobby;
    struct stake stake; /* of its match, or its next */
    struct chat chat;
    LIST_HEAD(, player) players;
    LIST_HEAD(, player) spectators;
    int spectator_count;

    uint32_t map_seed;   /* of its next match, so that the lobby can show the map */
    struct match *match; /* it lingers after it is over, until its thread has stopped */
    void *runner;        /* NULL while the match is paused */
    struct recording recording;
    struct recovery recovery;
    int64_t scheduled_ms;       /* when its charter has its next match, or 0 */
    int64_t unopposed_since_ms; /* 0 unless its people have nobody to play against */
    bool has_called_for_opponents;
    int64_t results_until_ms; /* its players are reading those of its last match */

    struct {
        uint32_t version;
        bool is_stale; /* some of its players have an older one */
        int64_t due_ms;
    } view;

    struct {
        TAILQ_ENTRY(room) all;
        TAILQ_ENTRY(room) busy;
        bool is_busy;
        struct index_entry name;
    } links;
};

struct rooms {
    struct context *context;
    struct players *players;
    struct war *war;
    struct event_log *events;
    struct catalogs catalogs;
    struct charters charters;
    struct queue mail; /* from the matches */

    TAILQ_HEAD(, room) all;
    TAILQ_HEAD(, room) busy; /* changed, or counting down */
    struct index by_name;
    int count;
    int match_count;
    int32_t last_id;

    /* The ids of those that have been freed, and still have a checkpoint. */
    struct {
        int32_t *all;
        int count;
    } gone;

    uint32_t version; /* changes with anything that a list of rooms shows */

    /* The war with those who are fighting in it, as it was last worked out. */
    struct {
        struct war_view view;
        uint32_t version;
        uint32_t source_version;
    } front;
    bool admitted_programs;    /* the setting, when it was last looked at */
    uint32_t followed_version; /* of the war, by the battles */

    struct {
        struct load_gauge gauge;
        int64_t due_ms; /* the next reading */
    } admission;
};

/* False if there is no file descriptor to spare. The catalog must outlive it. */
bool rooms_init(struct rooms *rooms, struct context *context, struct players *players,
                struct war *war, struct event_log *events, const struct catalog *catalog);

/* Once there are none. */
void rooms_destroy(struct rooms *rooms);

struct room_settings rooms_default_settings(const struct rooms *rooms);

/* Trims and folds a room's name. False if no room may have it. */
bool rooms_parse_name(struct name *name, const char *text);

/* It has nobody in it yet. */
enum refusal rooms_open(struct rooms *rooms, const char *name, enum room_kind kind,
                        const struct room_settings *settings, member_id opener,
                        struct room **opened);

/* Such as "Brawl 2": the first that no room has, on any shard. */
void rooms_make_name(const struct rooms *rooms, const char *stem, char name[NAME_SIZE]);

/* These only put it into the directory, and take it out with nobody in it and no match. */
void rooms_add(struct rooms *rooms, struct room *room);
void rooms_free(struct rooms *rooms, struct room *room);

/* By any spelling of its name, or NULL. */
struct room *rooms_find(const struct rooms *rooms, const char *name);

/* NULL unless it is a standing room. */
struct charter *rooms_charter_of(const struct rooms *rooms, const struct room *room);

/* Whether there are any but vacant ones. */
bool rooms_are_in_use(const struct rooms *rooms);

/* A room whose match has not ticked for several seconds, or NULL. */
const struct room *rooms_find_stuck(const struct rooms *rooms);

/* Has the room shown again soon, unless the change was refused. Returns `outcome`. */
enum refusal rooms_note_change(struct rooms *rooms, struct room *room, enum refusal outcome);

/* Takes a copy. NULL, or one of a match that is over, leaves it none. */
void room_set_standing(struct room *room, const struct match_standing *standing);

/* In its match, or else its lobby. */
int room_count_bots(const struct room *room);

/* NULL for a bot. */
struct player *room_find_player(const struct room *room, member_id id);
struct entrant room_entrant(const struct room *room, const struct member *member);

/* Tells the lobby its people's latest. */
void room_note_ratings(struct room *room);

/* It goes on by itself when anyone else comes to play or to watch, unless it has been restored and
 * waits for its people. */
void room_set_paused(struct rooms *rooms, struct room *room, bool is_paused);

/* To its live match, if it has one. */
void room_post(const struct room *room, struct mail mail);

/* Starts a player's connection on its way to the thread that should now have it. */
void room_assign_connection(const struct player *player);

/* The match that its players belong in, or NULL. */
static inline struct match *room_live_match(const struct room *room)
{
    return room->lobby.running ? room->match : NULL;
}

/* A standing room without members, which needs no timer and no checkpoint. */
static inline bool room_is_vacant(const struct room *room)
{
    return room->lobby.policy->is_standing && room->lobby.member_count == 0;
}

static inline bool room_is_idle(const struct room *room, int64_t now_ms)
{
    return room->match == NULL && now_ms >= room->results_until_ms;
}
