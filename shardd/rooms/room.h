/* The room directory. A room joins a lobby's rules to the players' sessions and, while it runs, to
 * a match. room.c has the comings and goings, and room_match.c the match's life. */
#pragma once

#include "shardd/players/player.h"
#include "shardd/history/replays.h"

struct room {
    int32_t id;
    char name[NAME_SIZE];
    char folded[NAME_KEY_SIZE];
    struct lobby lobby;
    const struct catalog *catalog;
    int64_t results_until_ms; /* its players are reading those of its last match */
    struct chat chat;
    char password[PASSWORD_SIZE]; /* "" for none */
    uint32_t map_seed;            /* of its next match, so that the lobby can show the map */
    LIST_HEAD(, player) players;
    LIST_HEAD(, player) spectators;
    int spectator_count;

    /* A match lingers after it is over, and so may a closed room, until its thread has stopped. */
    struct match *match;
    void *runner; /* NULL while the match is paused */
    struct recording recording;
    bool closed;

    uint32_t version;
    bool changed; /* some of its players have an older version */
    int64_t show_due_ms;
    bool busy;

    TAILQ_ENTRY(room) link;
    TAILQ_ENTRY(room) busy_link;
    struct index_entry name_entry;
};

struct room_settings room_default_settings(const struct shard *shard);

enum refusal room_request_create(struct shard *shard, struct player *player,
                                 const struct message *message);
enum refusal room_request_join(struct shard *shard, struct player *player,
                               const struct message *message);
enum refusal room_request_quick_play(struct shard *shard, struct player *player,
                                     const struct message *message);
enum refusal room_request_remove(struct shard *shard, struct player *player,
                                 const struct message *message);

/* For those, and quick_play.c. */
enum refusal room_open(struct shard *shard, const char *name, const struct room_settings *settings,
                       member_id owner, struct room **opened);
enum refusal room_join(struct shard *shard, struct player *player, struct room *room);

void room_set_password(struct room *room, const char *password);

/* Why a newcomer with this password may neither join nor watch, if at all. */
enum refusal room_check_entry(const struct shard *shard, const struct player *player,
                              const struct room *room, const char password[PASSWORD_SIZE]);

/* These only put it into the directory, and take it out with nobody in it and no match. */
void room_enlist(struct shard *shard, struct room *room);
void room_free(struct shard *shard, struct room *room);

/* How much quick play wants it; 0 if it can't be used for that. */
int room_quick_appeal(const struct shard *shard, const struct room *room);

/* NULL for a bot. */
struct player *room_find_player(const struct room *room, member_id id);

/* Sends the player their room and its chat, and puts them into its match if one is running. */
void room_show(struct shard *shard, struct player *player);

/* Takes the player out, and closes the room if it can't go on without them. */
void room_leave(struct shard *shard, struct player *player);

/* The same, and returns them to the shard screen with a reason. */
void room_send_out(struct shard *shard, struct player *player, enum refusal reason);

/* Ends its match, and returns everyone to the shard screen with a reason. */
void room_close(struct shard *shard, struct room *room, enum refusal reason);

/* Moves a room without a match to the newest catalog. */
void room_renew_assets(struct shard *shard, struct room *room);

/* By any spelling of its name, or NULL. */
struct room *room_find(const struct shard *shard, const char *name);

/* Has the room shown again soon, unless the change was refused. Returns `outcome`. */
enum refusal room_note_change(struct shard *shard, struct room *room, enum refusal outcome);

/* Shows changed rooms, starts those that are due, and returns when it next needs to. */
int64_t room_advance_all(struct shard *shard);

/* The match that its players belong in, or NULL. */
static inline struct match *room_live_match(const struct room *room)
{
    return room->lobby.running ? room->match : NULL;
}

static inline bool room_is_idle(const struct shard *shard, const struct room *room)
{
    return room->match == NULL && shard->now_ms >= room->results_until_ms;
}

void room_start_match(struct shard *shard, struct room *room);

/* All but what is drawn at random, or taken from the clock or the settings. */
struct match_setup room_match_setup(struct shard *shard, struct room *room);
void room_enter_match(struct room *room, const struct player *player);
void room_end_match(struct room *room);
void room_take_mail(struct shard *shard, struct mail *mail);
