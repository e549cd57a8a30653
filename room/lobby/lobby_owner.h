/* What only a room's owner may ask. A request that is refused changes nothing. */
#pragma once

#include "room/lobby/lobby.h"

enum refusal lobby_change_settings(struct lobby *lobby, member_id asker,
                                   const struct room_settings *settings);
enum refusal lobby_add_bot(struct lobby *lobby, member_id asker, int skill, int point);
enum refusal lobby_hand_over(struct lobby *lobby, member_id asker, member_id new_owner);
enum refusal lobby_even_teams(struct lobby *lobby, member_id asker);
enum refusal lobby_may_remove(const struct lobby *lobby, member_id asker, member_id target);
enum refusal lobby_request_start(struct lobby *lobby, member_id asker, bool force, int64_t now_ms);
enum refusal lobby_may_end(const struct lobby *lobby, member_id asker);
