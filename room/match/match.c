#include "room/match/match.h"

#include "base/memory.h"
#include "room/match/broadcast.h"
#include "room/match/fillers.h"
#include "room/match/inbox.h"
#include "room/match/match_state.h"
#include "room/match/roster.h"
#include "room/match/score.h"
#include "room/match/viewer.h"
#include "room/settings/game_options.h"
#include "room/sim/round.h"
#include "room/sync/input.h"
#include "room/sync/view.h"

/* Mail that a sender may hold back, such as chat, is refused beyond this. */
enum {
    INBOX_LIMIT = 1024
};

/* A crash loses at most this much of a replay. */
enum {
    JOURNAL_FLUSH_TICKS = 5 * TICKS_PER_S
};

_Static_assert((int)BOT_SKILLS == BOT_SKILL_COUNT && (int)MAX_ROOM_MEMBERS == MAX_PLAYERS &&
                   (int)MAX_ROOM_POINTS == MAX_VEHICLES,
               "the protocol's limits are the simulation's");

static void journal_tick(struct timeline *timeline, const struct world *world,
                         const struct order *orders, int order_count)
{
    struct match *match = CONTAINER_OF(timeline, struct match, timeline);
    journal_add_tick(match->journal, &timeline->arena, world, orders, order_count);
}

struct match *match_allocate(const struct match_setup *setup, int player_capacity)
{
    const struct room_settings *settings = &setup->settings;
    struct arena arena = {.rules = setup->rules,
                          .options = game_options_from(settings, settings->size)};

    struct match *match =
        memory_new(1, sizeof *match + (size_t)player_capacity * sizeof match->players[0]);
    match->setup = *setup;
    match->player_capacity = player_capacity;
    match->view = memory_new(1, world_size(settings->size));
    match->scratch = memory_new(1, world_size(settings->size));
    match->sight = options_limit_sight(&arena.options) ? memory_new(1, sizeof *match->sight) : NULL;
    match->journal = setup->assets != NULL ? journal_new(&arena.options) : NULL;
    queue_init(&match->inbox, INBOX_LIMIT, false);
    mailbox_init(&match->mailbox);
    TAILQ_INIT(&match->viewers);

    timeline_init(&match->timeline, &arena, player_capacity,
                  setup->max_rewind_ms * TICKS_PER_S / 1000);
    match->timeline.on_event = score_take_event;
    match->timeline.on_close = match->journal != NULL ? journal_tick : NULL;
    return match;
}

static void begin_round(struct match *match, const struct entrant *entrants, int entrant_count)
{
    const struct match_setup *setup = &match->setup;
    struct world *world = match_world(match);
    roster_seat_first_round(match, entrants, entrant_count);
    fillers_fill(match);
    round_begin_match(world, &match->timeline.arena, setup->map_seed, setup->secret_seed);
    score_begin_round(match, world);
    activity_publish(match);
}

/* Beside those who start, there may be as many latecomers as vehicles, and as many fillers. The
 * rest is for those who have left. */
static int capacity_for(const struct match_setup *setup, int entrant_count)
{
    int newcomers = match_takes_latecomers(setup) ? 3 * setup->settings.size : 0;
    return MIN(entrant_count + newcomers, MAX_PLAYERS);
}

struct match *match_new(const struct match_setup *setup, const struct entrant *entrants,
                        int entrant_count)
{
    struct match *match = match_allocate(setup, capacity_for(setup, entrant_count));
    begin_round(match, entrants, entrant_count);
    roster_begin_journal(match, false);
    return match;
}

struct match *match_resume(const struct match_setup *setup, const struct entrant *entrants,
                           int entrant_count, const struct resumption *resumption)
{
    const struct match_standing *standing = resumption->standing;
    struct match *match = match_allocate(setup, capacity_for(setup, entrant_count));
    timeline_skip_to(&match->timeline, resumption->tick);
    match_world(match)->tick = resumption->tick;
    match_world(match)->round = standing->round - 1;
    match->published.tick = resumption->tick;
    match->side_wins = standing->side_wins;
    match->is_on_hold = true;
    begin_round(match, entrants, entrant_count);

    for (int i = 0; i < standing->member_count; i++) {
        struct match_player *player = roster_find(match, standing->members[i].id);
        if (player != NULL) {
            player->score = standing->members[i].score;
            player->score.player = match_index_of(match, player);
            player->feats = standing->members[i].feats;
        }
    }
    roster_begin_journal(match, resumption->has_replay);
    return match;
}

void match_free(struct match *match)
{
    struct viewer *next;
    for (struct viewer *viewer = TAILQ_FIRST(&match->viewers); viewer != NULL; viewer = next) {
        next = TAILQ_NEXT(viewer, link);
        viewer_free(match, viewer);
    }
    mail_discard_all(&match->inbox);
    journal_free(match->journal);
    queue_destroy(&match->inbox);
    mailbox_destroy(&match->mailbox);
    timeline_destroy(&match->timeline);
    free(match->view);
    free(match->scratch);
    free(match->sight);
    free(match);
}

void match_set_waker(struct match *match, struct waker *waker)
{
    match->waker = waker;
}

static void wake(const struct match *match)
{
    if (match->waker != NULL) {
        match->waker->wake(match->waker);
    }
}

void match_post(struct match *match, const struct mail *header, const void *bytes, size_t size)
{
    queue_push(&match->inbox, &mail_new(header, bytes, size)->item);
    wake(match);
}

bool match_deliver(struct match *match, struct mailbox_quota *quota,
                   const struct datagram *datagram)
{
    bool fits = mailbox_post(&match->mailbox, quota, datagram);
    if (!datagram_is_routine(datagram)) {
        wake(match);
    }
    return fits;
}

bool match_has_room_for_mail(const struct match *match)
{
    return queue_has_room(&match->inbox);
}

void *match_room(const struct match *match)
{
    return match->setup.room;
}

const uint8_t *match_id(const struct match *match)
{
    return match->setup.id;
}

struct asset_set match_recorded_assets(const struct match *match)
{
    const struct room_settings *settings = &match->setup.settings;
    return asset_set_part(match->setup.assets,
                          game_options_from(settings, settings->size).is_expanded);
}

int64_t match_due_ms(const struct match *match)
{
    return match->due_ms;
}

bool match_has_mail(const struct match *match)
{
    return match->inbox.length > 0;
}

int32_t match_current_tick(const struct match *match)
{
    return match->published.tick;
}

int match_bot_count(const struct match *match)
{
    return match->published.bots;
}

struct match_meters *match_meters(const struct match *match)
{
    return match->setup.meters;
}

int64_t match_ticked_ms(const struct match *match)
{
    return match->published.ticked_ms;
}

bool match_activity(const struct match *match, member_id id, struct activity *activity)
{
    return activity_read(match, id, activity);
}

struct world *match_world(const struct match *match)
{
    return timeline_now(&match->timeline);
}

static void let_bots_think(struct match *match)
{
    struct timeline *timeline = &match->timeline;
    for (int i = 0; i < match->player_capacity; i++) {
        struct match_player *player = &match->players[i];
        if (!player->used || !player_is_bot(player) || !bot_is_due(&player->bot, timeline->tick)) {
            continue;
        }

        struct order orders[BOT_MAX_ORDERS];
        view_build(match->view, match_world(match), match->sight, (player_index)i);
        int count = bot_think(&player->bot, &timeline->arena, match->view, orders);
        for (int o = 0; o < count && timeline_has_room(timeline, (player_index)i); o++) {
            timeline_add(timeline, orders[o]);
        }
    }
}

static void step(struct match *match)
{
    if (match_is_playing(match)) {
        timeline_advance(&match->timeline);
        match->surprises |= match->timeline.surprises;
    }
}

/* How long the match may sleep: until an order acts, a bot thinks or a viewer is owed a snapshot.
 * Stepping the skipped ticks afterwards gives the same world. */
static int ticks_to_next_need(const struct match *match)
{
    const struct timeline *timeline = &match->timeline;
    int32_t since_snapshot = timeline->tick - match->snapshot_tick;
    int32_t needed = MIN(timeline_next_order_tick(timeline),
                         timeline->tick + QUIET_TICKS - since_snapshot % QUIET_TICKS);

    const struct viewer *viewer;
    TAILQ_FOREACH (viewer, &match->viewers, link) {
        if (!viewer_is_quiet(viewer)) {
            return 1;
        }
    }
    for (const struct match_player *player = match->players;
         player < match->players + match->player_capacity; player++) {
        if (player->used && player_is_bot(player)) {
            needed = MIN(needed, player->bot.next_thought_tick);
        }
    }

    /* With limited sight it never sleeps, since datagrams' timing would reveal hidden enemies. */
    return !match_is_playing(match) || match->sight != NULL ? 1 : MAX(needed - timeline->tick, 1);
}

int match_tick(struct match *match, int ticks, int64_t due_ms, int64_t now_ms, struct sink *sink)
{
    if (match->paused) {
        return 0;
    }

    match->due_ms = due_ms;
    match->now_ms = now_ms;
    match->published.ticked_ms = now_ms;
    match->surprises = 0;
    for (; ticks > 1; ticks--) {
        step(match);
    }

    if (!inbox_read(match)) {
        return 0;
    }

    step(match);
    if (match_is_playing(match)) {
        if (match->sight != NULL) {
            sight_survey(match->sight, &match->timeline.arena, match_world(match));
        }
        let_bots_think(match);
        fillers_check_round(match);
        match->published.tick = match->timeline.tick;
    }
    activity_publish(match);

    struct viewer *viewer;
    TAILQ_FOREACH (viewer, &match->viewers, link) {
        viewer_send(match, viewer, sink);
    }

    if (match->journal != NULL &&
        (match->journal->flushed_tick == 0 ||
         match->timeline.tick - match->journal->flushed_tick >= JOURNAL_FLUSH_TICKS)) {
        broadcast_flush_journal(match);
    }
    return ticks_to_next_need(match);
}

void match_set_paused(struct match *match, bool paused)
{
    match->paused = paused;
    wake(match);
}

void match_settle(struct match *match)
{
    /* Datagrams are read as of the tick to come. */
    match->due_ms += tick_to_ms(1);
    bool runs = inbox_read(match);
    match->due_ms -= tick_to_ms(1);

    if (runs && !match->over) {
        timeline_close(&match->timeline);
        journal_check(match->journal, timeline_closed(&match->timeline));
        broadcast_flush_journal(match);
    }
}
