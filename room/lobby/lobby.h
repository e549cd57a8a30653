/* A room's life from one match to the next: a state machine without I/O. A request that is refused
 * changes nothing. Owned by the main loop. */
#pragma once

#include "room/lobby/lobby_members.h"

enum refusal lobby_check_settings(const struct ruleset *rules,
                                  const struct room_settings *settings);

void lobby_init(struct lobby *lobby, const struct ruleset *rules, enum room_kind kind,
                const struct room_settings *settings, member_id owner);
void lobby_destroy(struct lobby *lobby);

/* For new assets. Crews break up, since their vehicles may be gone, and settings that the new rules
 * can't meet give way to the fallback. False if even that can't hold everyone. */
bool lobby_change_rules(struct lobby *lobby, const struct ruleset *rules,
                        const struct room_settings *fallback);

/* For a room without an owner, before a match. The size must hold everyone. */
void lobby_take_settings(struct lobby *lobby, const struct room_settings *settings);

enum refusal lobby_set_ready(struct lobby *lobby, member_id id, bool ready);

/* Bots stay ready. */
void lobby_clear_ready_marks(struct lobby *lobby);

/* Called once starts_ms has come and those without a seat have gone, and again when the match is
 * over. */
void lobby_begin_match(struct lobby *lobby);
void lobby_end_match(struct lobby *lobby);

void lobby_describe(const struct lobby *lobby, int64_t now_ms, struct room_view *view);
