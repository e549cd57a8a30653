/* Who is in a room, who owns it, and when it starts: a state machine without I/O. A request that is
 * refused changes nothing. Owned by the main loop. */
#pragma once

#include "room/lobby/lobby_state.h"

enum refusal lobby_check_settings(const struct ruleset *rules,
                                  const struct room_settings *settings);

void lobby_init(struct lobby *lobby, const struct ruleset *rules, enum room_kind kind,
                const struct room_settings *settings, member_id owner);
void lobby_destroy(struct lobby *lobby);

/* For new assets. Crews break up, since their vehicles may be gone, and settings that the new rules
 * can't meet give way to the fallback. False if even that can't hold everyone. */
bool lobby_change_rules(struct lobby *lobby, const struct ruleset *rules,
                        const struct room_settings *fallback);

/* How many members it can hold. */
int lobby_capacity(const struct lobby *lobby);

/* Why a newcomer would be refused just now, if at all. */
enum refusal lobby_admits(const struct lobby *lobby);
enum refusal lobby_admits_mate(const struct lobby *lobby, struct party_tie party);
enum refusal lobby_join(struct lobby *lobby, member_id id, const char *name,
                        struct preference preference);

/* Seats them with their mates, as far as there is room. */
enum refusal lobby_join_with(struct lobby *lobby, member_id id, const char *name,
                             struct preference preference, struct party_tie party);

/* The same, and keeps them to one side. The caller has seen that it has a place. */
enum refusal lobby_join_pledged(struct lobby *lobby, member_id id, const char *name,
                                struct preference preference, struct party_tie party,
                                struct pledge pledge);

/* Moves nobody. A running match is told apart, by MAIL_PARTY. */
void lobby_set_party(struct lobby *lobby, member_id id, struct party_tie party);

/* How many people of one new party could enter just now, and with teams all be on one side. */
int lobby_space_for_party(const struct lobby *lobby);

/* Returns whether the room lives on. */
bool lobby_leave(struct lobby *lobby, member_id id);

/* The running match has put a member at this point, in place of a bot or of 0. */
void lobby_note_seat(struct lobby *lobby, member_id id, int point, preset_id preset,
                     member_id relieved);

/* For a room without an owner, before a match. The size must hold everyone. */
void lobby_take_settings(struct lobby *lobby, const struct room_settings *settings);

enum refusal lobby_set_ready(struct lobby *lobby, member_id id, bool ready);

/* The owner's requests. */
enum refusal lobby_change_settings(struct lobby *lobby, member_id asker,
                                   const struct room_settings *settings);
enum refusal lobby_add_bot(struct lobby *lobby, member_id asker, int skill, int point);
enum refusal lobby_hand_over(struct lobby *lobby, member_id asker, member_id new_owner);
enum refusal lobby_even_teams(struct lobby *lobby, member_id asker);
enum refusal lobby_may_remove(const struct lobby *lobby, member_id asker, member_id target);
enum refusal lobby_request_start(struct lobby *lobby, member_id asker, bool force, int64_t now_ms);
enum refusal lobby_may_end(const struct lobby *lobby, member_id asker);

/* Called once starts_ms has come and those without a seat have gone, and again when the match is
 * over. */
void lobby_begin_match(struct lobby *lobby);
void lobby_end_match(struct lobby *lobby);

void lobby_describe(const struct lobby *lobby, int64_t now_ms, struct room_view *view);
