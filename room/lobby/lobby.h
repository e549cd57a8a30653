/* Who is in a room, who owns it, and when it starts: a state machine without I/O. A request that is
 * refused changes nothing. Owned by the main loop. */
#pragma once

#include "proto/message.h"
#include "proto/refusal.h"
#include "room/sim/ruleset.h"

enum {
    NO_OWNER = 0,
    NO_POINT = -1,
    FORCED_START_MS = 3000,
    SWAP_LAPSES_MS = 10000,
    /* Players' ids count up from 1 and stay below this, and bots' count up from it. */
    FIRST_BOT_ID = 1 << 30,
};

typedef int32_t member_id;

/* What the shard remembers of a player's choices. Either may be -1. */
struct liking {
    int faction;
    int preset;
};

/* It means something only while someone is on the point. */
struct crew {
    preset_id preset;
    bool confirmed;
};

struct member {
    member_id id;
    char name[NAME_SIZE];
    bool bot;
    int skill;
    bool ready;
    int point; /* NO_POINT while they have no seat */
    int seat;
    struct liking liking;
    member_id asks; /* the crew-mate whose seat they want, or 0 */
    int64_t ask_lapses_ms;
};

struct lobby {
    const struct ruleset *rules;
    struct room_settings settings;
    member_id owner; /* NO_OWNER in quick play */
    bool running;
    int64_t starts_ms; /* NEVER_MS unless it is counting down */

    struct member *members; /* in the order in which they came */
    int member_count;
    struct crew crews[MAX_VEHICLES];
};

enum refusal lobby_check_settings(const struct ruleset *rules,
                                  const struct room_settings *settings);

void lobby_init(struct lobby *lobby, const struct ruleset *rules,
                const struct room_settings *settings, member_id owner);
void lobby_destroy(struct lobby *lobby);

/* For new assets. Crews break up, since their vehicles may be gone, and settings that the new rules
 * can't meet give way to the fallback. False if even that can't hold everyone. */
bool lobby_change_rules(struct lobby *lobby, const struct ruleset *rules,
                        const struct room_settings *fallback);

/* The pointer lasts until the members next change. NULL if there is none. */
struct member *lobby_find(const struct lobby *lobby, member_id id);
int lobby_count_people(const struct lobby *lobby);

/* How many members it can hold. */
int lobby_capacity(const struct lobby *lobby);

/* Why a newcomer would be refused just now, if at all. */
enum refusal lobby_admits(const struct lobby *lobby);
enum refusal lobby_join(struct lobby *lobby, member_id id, const char *name, struct liking liking);

/* Returns whether the room lives on. */
bool lobby_leave(struct lobby *lobby, member_id id);

enum refusal lobby_set_ready(struct lobby *lobby, member_id id, bool ready);

/* The owner's requests. */
enum refusal lobby_change_settings(struct lobby *lobby, member_id asker,
                                   const struct room_settings *settings);
enum refusal lobby_add_bot(struct lobby *lobby, member_id asker, int skill, int point);
enum refusal lobby_hand_over(struct lobby *lobby, member_id asker, member_id heir);
enum refusal lobby_may_remove(const struct lobby *lobby, member_id asker, member_id target);
enum refusal lobby_request_start(struct lobby *lobby, member_id asker, bool force, int64_t now_ms);
enum refusal lobby_may_end(const struct lobby *lobby, member_id asker);

/* Called once starts_ms has come and those without a seat have gone, and again when the match is
 * over. */
void lobby_begin_match(struct lobby *lobby);
void lobby_end_match(struct lobby *lobby);

void lobby_describe(const struct lobby *lobby, int64_t now_ms, struct room_view *view);
