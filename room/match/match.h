/* One running match, as the main loop sees it. It has no thread or socket of its own: whoever calls
 * match_tick() owns it, and everything else reaches it as mail or through its mailbox. */
#pragma once

#include "room/match/mail.h"
#include "room/match/mailbox.h"
#include "room/match/meters.h"
#include "room/sim/world.h"

struct match_setup {
    const struct ruleset *rules;
    struct room_settings settings;
    bool open; /* quick play: bots fill the empty places, and newcomers replace them */
    int max_rewind_ms;
    uint8_t id[MATCH_ID_SIZE];
    uint32_t map_seed;
    uint64_t secret_seed;
    int64_t started_s;
    struct queue *outbox; /* for its mail to the main loop */
    struct match_meters *meters;
    void *room; /* the main loop's own note, which the match never follows */
};

struct match *match_new(const struct match_setup *setup, const struct entrant *entrants,
                        int entrant_count);

/* Only after MAIL_STOPPED, or if it never ticked. */
void match_free(struct match *match);

/* For the thread that owns it. `due_ms` is when the tick should have run. False after the last. */
bool match_tick(struct match *match, int64_t due_ms, int64_t now_ms, struct sink *sink);

/* For any thread. */
void match_post(struct match *match, const struct mail *header, const void *bytes, size_t size);
bool match_has_room_for_mail(const struct match *match);
struct mailbox *match_mailbox(struct match *match);
void *match_room(const struct match *match);
int32_t match_current_tick(const struct match *match);
int match_bot_count(const struct match *match);
struct match_meters *match_meters(const struct match *match);
int64_t match_ticked_ms(const struct match *match); /* 0 before the first */

/* For tests, from the owning thread. */
struct world *match_world(const struct match *match);
