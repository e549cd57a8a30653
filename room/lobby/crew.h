/* The lobby's spawn points, crews and seat swaps. */
#pragma once

#include "room/lobby/lobby_state.h"

enum point_state crew_point_state(const struct lobby *lobby, int point);

/* NULL if the seat is empty. */
struct member *crew_holder(const struct lobby *lobby, int point, int seat);

int crew_first_free_seat(const struct lobby *lobby, int point);
int crew_seat_count(const struct lobby *lobby, int point);

/* Of this side, or with NO_SIDE of either. NO_POINT if there is none. */
int crew_first_empty_point(const struct lobby *lobby, int side);

/* Founds a crew on an empty point, or takes the first free seat. NO_POINT leaves one's own. Once
 * the crew has a vehicle, mates who share one and have no seat come along. */
enum refusal crew_choose_point(struct lobby *lobby, member_id id, int point);

/* Confirms the founder's preset, which unlocks the point. */
enum refusal crew_choose_preset(struct lobby *lobby, member_id id, int preset);
enum refusal crew_choose_faction(struct lobby *lobby, member_id id, int faction);

/* To an empty seat of one's own crew. */
enum refusal crew_take_seat(struct lobby *lobby, member_id id, int seat);

/* These two also work during a match. */
enum refusal crew_ask_swap(struct lobby *lobby, member_id asker, member_id holder, int64_t now_ms);
enum refusal crew_answer_swap(struct lobby *lobby, member_id holder, member_id asker, bool accepts);

/* Whether the member may move to another vehicle in the running match. The second asks for a place
 * in a person's, and is answered like a swap. The match does the moving. */
enum refusal crew_may_change(const struct lobby *lobby, member_id id);
enum refusal crew_ask_to_climb_in(struct lobby *lobby, member_id asker, member_id host,
                                  int64_t now_ms);

/* Ends one request whose time is up and returns its asker, or else 0. */
member_id crew_lapse_swap(struct lobby *lobby, int64_t now_ms);
int64_t crew_next_lapse_ms(const struct lobby *lobby);

/* For this folder. Takes a member off their point, and ends the requests by and to them. */
void crew_unseat(struct lobby *lobby, struct member *member);
