/* The inside of a match, shared by its parts. All of it is owned by the match thread, except where
 * a comment says otherwise. */
#pragma once

#include "room/bots/bot.h"
#include "room/match/journal.h"
#include "room/match/match.h"
#include "room/sim/sight.h"
#include "room/sync/snapshot.h"
#include "room/sync/timeline.h"
#include <sys/queue.h>

enum {
    QUIET_TICKS = 3
}; /* between snapshots while nothing unforeseen happens */

/* A connection on loan, and the streams that run over it. */
struct viewer {
    TAILQ_ENTRY(viewer) link;
    struct connection *connection;
    player_index player; /* NOBODY for a spectator */
    uint8_t epoch;
    bool reported_silent;

    /* Snapshots start once the client has shown, by sending input, that it knows of this match. */
    bool listening;
    struct snapshot_stream stream;
    struct receipt receipt;
    int32_t snapshot_tick;
    int32_t clock_tick;
    int32_t last_order_tick;
    bool was_corrected; /* since the last snapshot */
};

/* One player's share of the present round. */
struct tally {
    bool took_part;
    int vehicle;
    int32_t frags;
    int32_t deaths;
    int32_t left_tick; /* 0 while present */
    bool removed;
    uint16_t shots[MAX_WEAPONS + 1];
    uint16_t hits[MAX_WEAPONS + 1];
};

struct match_player {
    bool used;
    struct entrant entrant;
    enum presence presence;
    struct score_line score; /* for the whole match */
    struct tally tally;
    struct bot bot;
    struct viewer *viewer;
};

struct match {
    struct match_setup setup; /* never changes, so any thread may read it */
    struct queue inbox;
    struct mailbox mailbox;
    struct bell *bell; /* the main loop's */
    _Atomic int32_t published_tick;
    _Atomic int published_bots;
    _Atomic int64_t published_ms;
    _Atomic bool paused;

    struct timeline timeline;
    TAILQ_HEAD(, viewer) viewers; /* players before spectators */
    struct journal *journal;      /* NULL unless it is recorded */
    struct world *view;           /* scratch */
    struct world *scratch;
    struct sight *sight; /* of the present tick; NULL where everyone sees everything */
    bool over;
    bool is_last_round;
    int64_t due_ms;
    int64_t now_ms;

    vehicle_set surprises; /* since viewers were last sent anything */
    int32_t snapshot_tick; /* of the last to anyone */
    int32_t round;
    int32_t play_start_tick;
    int32_t lost_tick[MAX_VEHICLES]; /* when each vehicle was last destroyed this round, or 0 */
    int32_t vehicle_frags[MAX_VEHICLES];
    player_index last_gunner[MAX_VEHICLES][MAX_WEAPONS + 1]; /* who is credited with a hit */

    int player_capacity;
    struct match_player players[];
};

static inline bool player_is_bot(const struct match_player *player)
{
    return player->entrant.account == 0;
}

/* match.c */
struct match *match_allocate(const struct match_setup *setup, int player_capacity);
void match_report(struct match *match, struct mail header, const void *bytes, size_t size);
void match_finish(struct match *match, bool cut_round);

/* To every viewer, and to the replay. */
void match_announce(struct match *match, enum message_type type, const void *body);

/* inbox.c. False if the match has stopped. */
bool inbox_read(struct match *match);

/* roster.c: who plays, and telling everyone */
void roster_seat_first_round(struct match *match, const struct entrant *entrants, int count);
struct match_player *roster_find(struct match *match, member_id id);
void roster_enter(struct match *match, const struct entrant *entrant);
void roster_leave(struct match *match, struct match_player *player, bool removed);
void roster_swap(struct match *match, member_id a, member_id b);
void roster_call_out(struct match *match, member_id caller, enum bot_command command);
void roster_turn_round(struct match *match, const struct world *world);
void roster_set_presence(struct match *match, struct match_player *player, enum presence presence);
void roster_introduce(struct match *match, struct viewer *viewer);
void roster_begin_journal(struct match *match);

/* score.c: what closed ticks count for */
void score_begin_round(struct match *match, const struct world *world);
void score_take_event(struct timeline *timeline, const struct event *event,
                      const struct world *world);

/* Returns whether it reported an unfinished round. */
bool score_cut_round_short(struct match *match);

/* viewer.c */
struct viewer *viewer_new(struct match *match, player_index player, struct connection *connection,
                          uint8_t epoch);
void viewer_free(struct match *match, struct viewer *viewer);
struct viewer *viewer_find(const struct match *match, uint32_t connection_id);
void viewer_tell(struct viewer *viewer, enum message_type type, const void *body);
void viewer_tell_all(struct match *match, enum message_type type, const void *body);
void viewer_receive(struct match *match, struct viewer *viewer, struct datagram *datagram);
void viewer_send(struct match *match, struct viewer *viewer, struct sink *sink);

/* Whether it is owed nothing but snapshots. */
bool viewer_is_quiet(const struct viewer *viewer);
