/* One running match, as the main loop sees it. It has no thread or socket of its own: whoever calls
 * match_tick() owns it, and everything else reaches it as mail or through its mailbox. */
#pragma once

#include "room/match/activity.h"
#include "room/match/mail.h"
#include "room/match/mailbox.h"
#include "room/match/match_setup.h"
#include "room/match/outcome/standing.h"
#include "room/sim/world.h"

/* Embedded in whatever ticks a match. The main loop calls it when the match should have its very
 * next tick. */
struct waker {
    void (*wake)(struct waker *waker);
};

struct match *match_new(const struct match_setup *setup, const struct entrant *entrants,
                        int entrant_count);

/* Where a match that a crash has interrupted goes on. */
struct resumption {
    const struct match_standing *standing;
    bool has_replay; /* to be continued; otherwise it begins one */
    int32_t tick;    /* at which that ends */
};

/* It is on hold at the start of the standing's round. */
struct match *match_resume(const struct match_setup *setup, const struct entrant *entrants,
                           int entrant_count, const struct resumption *resumption);

/* One without players or a round, for a handover to fill in. */
struct match *match_allocate(const struct match_setup *setup, int player_capacity);

/* Only while nothing ticks it. */
void match_free(struct match *match);

/* For the thread that owns it. Runs the `ticks` since the last call, of which the last should have
 * run at `due_ms`. Returns how many may pass before the next call unless it is woken, or 0 when
 * it has stopped or is paused. */
int match_tick(struct match *match, int ticks, int64_t due_ms, int64_t now_ms, struct sink *sink);

/* For the main loop. */
void match_set_waker(struct match *match, struct waker *waker);
void match_post(struct match *match, const struct mail *header, const void *bytes, size_t size);

/* False if the datagram is over its sender's quota. */
bool match_deliver(struct match *match, struct mailbox_quota *quota,
                   const struct datagram *datagram);

/* A paused match's next tick does nothing and is its last, after which the main loop owns it. */
void match_set_paused(struct match *match, bool paused);

/* For a paused match: deals with all that it has been sent, and makes its past final. */
void match_settle(struct match *match);
bool match_has_mail(const struct match *match);

/* While nothing ticks it: when its last tick was due, or 0 before the first. */
int64_t match_due_ms(const struct match *match);

/* For any thread. */
bool match_has_room_for_mail(const struct match *match);

void *match_room(const struct match *match);
const uint8_t *match_id(const struct match *match);
struct asset_set match_recorded_assets(const struct match *match); /* if it is recorded */
int32_t match_current_tick(const struct match *match);
int match_bot_count(const struct match *match);
struct match_meters *match_meters(const struct match *match);
int64_t match_ticked_ms(const struct match *match); /* 0 before the first */

/* As of its last tick. False for someone who has left, or whose entry it has yet to read. */
bool match_activity(const struct match *match, member_id id, struct activity *activity);

/* For tests, from the owning thread. */
struct world *match_world(const struct match *match);
