#include "client/bot/verb_table.h"

#include <float.h>

#include "base/macros.h"
#include "client/bot/order_verbs.h"
#include "client/bot/room_verbs.h"

/* clang-format off */
#define NUMBER(key, ...) {key, PARAMETER_NUMBER, __VA_ARGS__}
#define INTEGER(key, ...) {key, PARAMETER_INTEGER, __VA_ARGS__}
#define FLAG(key, is_optional) {key, PARAMETER_FLAG, 0, 0, is_optional}
#define TEXT(key, size, is_optional) {key, PARAMETER_TEXT, 0, (size) - 1, is_optional}
#define CHOICE(key, is_optional) {key, PARAMETER_CHOICE, 0, 0, is_optional}
#define TAKES(...) .parameters = {__VA_ARGS__}
#define OPTIONAL true
#define NEEDED false

#define ANGLE NUMBER("value", -DBL_MAX, DBL_MAX)
#define WAY INTEGER("value", -1, 1)
#define PLACE NUMBER("x", 0, DBL_MAX), NUMBER("y", 0, DBL_MAX)

const struct verb verb_table[] = {
    {"speed", verb_speed, .order = ORDER_SPEED, TAKES(NUMBER("value", -1, 1))},
    {"throttle", verb_steer, .order = ORDER_THROTTLE, TAKES(WAY)},
    {"heading", verb_steer, .order = ORDER_HEADING, TAKES(ANGLE)},
    {"rudder", verb_steer, .order = ORDER_RUDDER, TAKES(WAY)},
    {"turret", verb_aim, .order = ORDER_BEARING, TAKES(ANGLE)},
    {"swivel", verb_aim, .order = ORDER_SWIVEL, TAKES(ANGLE)},
    {"traverse", verb_aim, .order = ORDER_TRAVERSE, TAKES(WAY)},
    {"select", verb_select, .order = ORDER_SELECT, TAKES(CHOICE("mount", NEEDED))},
    {"load", verb_load, .order = ORDER_LOAD, TAKES(CHOICE("weapon", NEEDED))},
    {"fire", verb_fire, .order = ORDER_FIRE, TAKES(NUMBER("angle", -180, 180, OPTIONAL))},
    {"call", verb_call, .order = ORDER_CALL, TAKES(PLACE)},
    {"mark", verb_mark, .order = ORDER_MARK, TAKES(INTEGER("vehicle", 0, MAX_VEHICLES - 1))},
    {"waypoint", verb_waypoint, .order = ORDER_WAYPOINT, TAKES(PLACE)},

    {"ready", verb_ready, MESSAGE_SET_READY, TAKES(FLAG("value", OPTIONAL))},
    {"point", verb_point, MESSAGE_CHOOSE_POINT, TAKES(INTEGER("point", -1, MAX_ROOM_POINTS - 1))},
    {"faction", verb_faction, MESSAGE_CHOOSE_FACTION, TAKES(CHOICE("faction", NEEDED))},
    {"vehicle", verb_vehicle, MESSAGE_CHOOSE_PRESET, TAKES(CHOICE("vehicle", NEEDED))},
    {"seat", verb_seat, MESSAGE_ASK_SWAP, TAKES(CHOICE("seat", NEEDED))},
    {"answer_swap", verb_answer_swap, MESSAGE_ANSWER_SWAP, TAKES(FLAG("value", OPTIONAL))},
    {"climb_in", verb_climb_in, MESSAGE_CLIMB_IN, TAKES(TEXT("name", NAME_SIZE, OPTIONAL))},

    {"set", verb_set, MESSAGE_CHANGE_SETTINGS,
     TAKES(TEXT("key", NAME_SIZE, NEEDED), {"value", PARAMETER_SETTING})},
    {"add_bot", verb_add_bot, MESSAGE_ADD_BOT,
     TAKES(CHOICE("skill", OPTIONAL), INTEGER("point", 0, MAX_ROOM_POINTS - 1, OPTIONAL))},
    {"remove", verb_remove, MESSAGE_REMOVE_MEMBER, TAKES(TEXT("name", NAME_SIZE, NEEDED))},
    {"hand_over", verb_hand_over, MESSAGE_HAND_OVER, TAKES(TEXT("name", NAME_SIZE, NEEDED))},
    {"password", verb_password, MESSAGE_SET_PASSWORD, TAKES(TEXT("text", PASSWORD_SIZE, NEEDED))},
    {"even_teams", verb_signal, MESSAGE_EVEN_TEAMS},
    {"start", verb_start, MESSAGE_START_MATCH, TAKES(FLAG("force", OPTIONAL))},
    {"pause", verb_pause, MESSAGE_SET_PAUSED, TAKES(FLAG("value", OPTIONAL))},
    {"end_match", verb_signal, MESSAGE_END_MATCH},

    {"say", verb_say, MESSAGE_SAY, .is_talk = true,
     TAKES(TEXT("text", CHAT_SIZE, NEEDED), CHOICE("channel", OPTIONAL))},
    {"unsay", verb_unsay, MESSAGE_UNSAY, .is_talk = true, TAKES(INTEGER("id", 1, 0x1p62))},
    {"callout", verb_callout, MESSAGE_CALL_OUT, .is_talk = true, TAKES(CHOICE("callout", NEEDED))},
    {"still_here", verb_signal, MESSAGE_STILL_HERE, .is_talk = true},

    {"leave", verb_signal, MESSAGE_LEAVE_ROOM},
    {"join", verb_join, MESSAGE_CREATE_ROOM,
     TAKES(TEXT("room", NAME_SIZE, NEEDED), TEXT("password", PASSWORD_SIZE, OPTIONAL))},
    {"play", verb_play, MESSAGE_PLAY, TAKES(CHOICE("playlist", NEEDED))},
    {"war", verb_war, MESSAGE_JOIN_WAR,
     TAKES(CHOICE("region", OPTIONAL), INTEGER("side", 0, 1, OPTIONAL))},
};
/* clang-format on */

const int verb_count = COUNT_OF(verb_table);
