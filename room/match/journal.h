/* Turns a match's closed ticks into the bytes of its replay. It only gathers them: the store thread
 * writes the file. Owned by the match thread. */
#pragma once

#include "base/buffer.h"
#include "proto/message.h"
#include "room/sim/order.h"
#include "room/sim/world.h"

struct journal {
    struct buffer pending;
    struct world *frame; /* the last, as a reader will have it */
    int32_t keyframe_tick;
    int32_t flushed_tick;
    uint64_t order_digest;
    bool has_ended;
};

/* Every function but these first two does nothing for a NULL journal, or one that has ended. */
struct journal *journal_new(const struct game_options *options);
void journal_free(struct journal *journal);

/* The assets are left out. The store writes them after the header. */
void journal_begin(struct journal *journal, int64_t started_s, const struct match_begin *begin,
                   struct arena *arena, struct world *world);

/* After a crash, with a round that begins afresh at the tick of the last frame. */
void journal_restart(struct journal *journal, struct arena *arena, struct world *world);

/* In a new binary, at the tick of the last frame. */
void journal_resume(struct journal *journal, const struct world *world, bool has_new_simulation);

void journal_add_tick(struct journal *journal, struct arena *arena, const struct world *world,
                      const struct order *orders, int order_count);

/* `world` is that of the last closed tick, here and below. */
void journal_add_message(struct journal *journal, const struct world *world, enum message_type type,
                         const void *body);

/* A person's name is left out. Its slot holds their account's id, for the store to fill in. */
void journal_add_roster(struct journal *journal, const struct world *world,
                        struct roster_entry entry, int64_t account);

/* Makes what is pending reach this tick, with a hash of it. */
void journal_check(struct journal *journal, const struct world *world);
void journal_end(struct journal *journal, const struct world *world);
