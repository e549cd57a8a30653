/* The inside of a match, shared by its parts. All of it is owned by the match thread, except where
 * a comment says otherwise. */
#pragma once

#include <sys/queue.h>

#include "room/bots/bot.h"
#include "room/match/journal.h"
#include "room/match/mail.h"
#include "room/match/mailbox.h"
#include "room/match/match_setup.h"
#include "room/match/outcome/standing.h"
#include "room/sim/sight.h"
#include "room/sync/timeline.h"

/* One player's share of the present round. */
struct tally {
    bool took_part;
    int vehicle;
    int32_t frags;
    int32_t forfeited_frags; /* of those, made in an earlier vehicle: stored, but off the board */
    int32_t deaths;
    int32_t left_tick;    /* 0 while present */
    int left_seat_number; /* the seat that they left, from 1; 0 if they had none */
    bool is_excused;      /* they were removed, or changed sides, so the round doesn't rate them */
    int32_t first_tick;   /* of a latecomer; otherwise 0 */
    int32_t last_order_tick;
    int32_t active_ticks; /* that fell soon after one of their orders, up to the last */
    int32_t party_id;     /* that they came into the round with, or that a mate followed them in */
    uint16_t shots[MAX_WEAPONS + 1];
    uint16_t hits[MAX_WEAPONS + 1];
};

struct match_player {
    bool used;
    struct entrant entrant;
    enum presence presence;
    struct score_line score; /* for the whole match */
    struct feats feats;
    struct tally tally;
    uint32_t orders_given; /* by a person, over the whole match */
    struct bot bot;
    struct viewer *viewer;
};

/* What has happened to the vehicles in the present round. */
struct round_tally {
    int32_t number;
    int32_t play_start_tick;
    bool is_called_off;
    int32_t lost_tick[MAX_VEHICLES]; /* when each vehicle was last destroyed this round, or 0 */
    int32_t vehicle_frags[MAX_VEHICLES];
    player_index last_gunner[MAX_VEHICLES][MAX_WEAPONS + 1]; /* who is credited with a hit */
};

/* Written by the match thread, for any thread to read. */
struct match_status {
    _Atomic int32_t tick;
    _Atomic int bots;
    _Atomic int64_t ticked_ms;
    _Atomic uint64_t activities[MAX_PLAYERS]; /* by player index; activity.c packs them */
};

struct match {
    struct match_setup setup; /* never changes, so any thread may read it */
    struct queue inbox;
    struct mailbox mailbox;
    struct waker *waker; /* the main loop's */
    struct match_status published;
    _Atomic bool paused;

    struct timeline timeline;
    TAILQ_HEAD(, viewer) viewers; /* players before spectators */
    struct journal *journal;      /* NULL unless it is recorded */
    struct world *view;           /* scratch */
    struct world *scratch;
    struct sight *sight; /* of the present tick; NULL where everyone sees everything */
    bool over;
    bool is_last_round;
    bool is_on_hold;
    int64_t due_ms;
    int64_t now_ms;

    vehicle_set surprises; /* since viewers were last sent anything */
    int32_t snapshot_tick; /* of the last to anyone */
    struct round_tally round;
    struct side_pair side_wins;

    int player_capacity;
    struct match_player players[];
};

static inline bool player_is_bot(const struct match_player *player)
{
    return player->entrant.account == 0;
}

static inline bool player_is_present(const struct match_player *player)
{
    return player->used && player->presence != PRESENCE_LEFT;
}

static inline player_index match_index_of(const struct match *match,
                                          const struct match_player *player)
{
    return (player_index)(player - match->players);
}

static inline bool match_takes_latecomers(const struct match_setup *setup)
{
    return setup->open || setup->settings.latecomers;
}

static inline bool match_is_playing(const struct match *match)
{
    return !match->over && !match->is_on_hold;
}

static inline bool tally_has_won(const struct tally *tally, vehicle_set winners)
{
    return tally->took_part && tally->left_tick == 0 &&
           (winners & vehicle_bit(tally->vehicle)) != 0;
}

/* Sends mail to the main loop. */
void match_report(struct match *match, struct mail header, const void *bytes, size_t size);
