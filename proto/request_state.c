#include "proto/request_state.h"

#include "base/text.h"

/* Requests that are valid in the same states. */
enum scope {
    SCOPE_NOWHERE,
    SCOPE_LOGIN,
    SCOPE_QUERY,
    SCOPE_BROWSING,
    SCOPE_PLAYER_OR_QUERY,
    SCOPE_PLAYER,
    SCOPE_ENTERING,
    SCOPE_LEAVING,
    SCOPE_ROOM,
    SCOPE_LOBBY,
    SCOPE_MATCH,
    SCOPE_COUNT
};

static const enum scope scopes[MESSAGE_TYPE_LIMIT] = {
    [MESSAGE_LOGIN] = SCOPE_LOGIN,
    [MESSAGE_ASK_ASSET] = SCOPE_QUERY,
    [MESSAGE_ASK_CENSUS] = SCOPE_QUERY,
    [MESSAGE_BROWSE] = SCOPE_BROWSING,

    [MESSAGE_ASK_LEADERBOARD] = SCOPE_PLAYER_OR_QUERY,
    [MESSAGE_ASK_STATS] = SCOPE_PLAYER_OR_QUERY,
    [MESSAGE_ASK_WAR] = SCOPE_PLAYER_OR_QUERY,
    [MESSAGE_ASK_PEOPLE] = SCOPE_PLAYER_OR_QUERY,
    [MESSAGE_ASK_PLAYER] = SCOPE_PLAYER_OR_QUERY,
    [MESSAGE_ASK_DOSSIER] = SCOPE_PLAYER_OR_QUERY,
    [MESSAGE_FORGET_ME] = SCOPE_PLAYER_OR_QUERY,

    [MESSAGE_ASK_CODE] = SCOPE_PLAYER,
    [MESSAGE_ASK_REPLAYS] = SCOPE_PLAYER,
    [MESSAGE_ASK_REPLAY] = SCOPE_PLAYER,
    [MESSAGE_SAVE_OPTIONS] = SCOPE_PLAYER,
    [MESSAGE_SET_AWAY] = SCOPE_PLAYER,
    [MESSAGE_SAY] = SCOPE_PLAYER,
    [MESSAGE_UNSAY] = SCOPE_PLAYER,
    [MESSAGE_STILL_HERE] = SCOPE_PLAYER,
    [MESSAGE_ASK_COMMANDS] = SCOPE_PLAYER,

    [MESSAGE_CREATE_ROOM] = SCOPE_ENTERING,
    [MESSAGE_JOIN_ROOM] = SCOPE_ENTERING,
    [MESSAGE_QUICK_PLAY] = SCOPE_ENTERING,
    [MESSAGE_PLAY] = SCOPE_ENTERING,
    [MESSAGE_JOIN_WAR] = SCOPE_ENTERING,
    [MESSAGE_WATCH] = SCOPE_ENTERING,
    [MESSAGE_LEAVE_ROOM] = SCOPE_LEAVING,

    [MESSAGE_REMOVE_MEMBER] = SCOPE_ROOM,
    [MESSAGE_HAND_OVER] = SCOPE_ROOM,
    [MESSAGE_SET_PASSWORD] = SCOPE_ROOM,
    [MESSAGE_ASK_SWAP] = SCOPE_ROOM,
    [MESSAGE_ANSWER_SWAP] = SCOPE_ROOM,

    [MESSAGE_SET_READY] = SCOPE_LOBBY,
    [MESSAGE_CHANGE_SETTINGS] = SCOPE_LOBBY,
    [MESSAGE_ADD_BOT] = SCOPE_LOBBY,
    [MESSAGE_START_MATCH] = SCOPE_LOBBY,
    [MESSAGE_CHOOSE_POINT] = SCOPE_LOBBY,
    [MESSAGE_CHOOSE_PRESET] = SCOPE_LOBBY,
    [MESSAGE_CHOOSE_FACTION] = SCOPE_LOBBY,
    [MESSAGE_TAKE_SEAT] = SCOPE_LOBBY,
    [MESSAGE_EVEN_TEAMS] = SCOPE_LOBBY,

    [MESSAGE_END_MATCH] = SCOPE_MATCH,
    [MESSAGE_CALL_OUT] = SCOPE_MATCH,
    [MESSAGE_CLIMB_IN] = SCOPE_MATCH,
    [MESSAGE_SET_PAUSED] = SCOPE_MATCH,
};

/* clang-format off */
#define OK      REFUSAL_NONE
#define WRONG   REFUSAL_WRONG_STATE
#define INSIDE  REFUSAL_ALREADY_IN_ROOM
#define OUTSIDE REFUSAL_NOT_IN_ROOM
#define RUNNING REFUSAL_ROOM_RUNNING
#define IDLE    REFUSAL_NOT_RUNNING

static const enum refusal answers[SCOPE_COUNT][STATE_COUNT] = {
    /*                         greeting querying logging in  screen   lobby   match    watching */
    [SCOPE_NOWHERE]         = {WRONG,   WRONG,   WRONG,      WRONG,   WRONG,  WRONG,   WRONG},
    [SCOPE_LOGIN]           = {OK,      WRONG,   WRONG,      WRONG,   WRONG,  WRONG,   WRONG},
    [SCOPE_QUERY]           = {WRONG,   OK,      WRONG,      WRONG,   WRONG,  WRONG,   WRONG},
    [SCOPE_BROWSING]        = {WRONG,   OK,      WRONG,      OK,      WRONG,  WRONG,   WRONG},
    [SCOPE_PLAYER_OR_QUERY] = {WRONG,   OK,      WRONG,      OK,      OK,     OK,      OK},
    [SCOPE_PLAYER]          = {WRONG,   WRONG,   WRONG,      OK,      OK,     OK,      OK},
    [SCOPE_ENTERING]        = {WRONG,   WRONG,   WRONG,      OK,      INSIDE, INSIDE,  INSIDE},
    [SCOPE_LEAVING]         = {WRONG,   WRONG,   WRONG,      OUTSIDE, OK,     OK,      OK},
    [SCOPE_ROOM]            = {WRONG,   WRONG,   WRONG,      OUTSIDE, OK,     OK,      OUTSIDE},
    [SCOPE_LOBBY]           = {WRONG,   WRONG,   WRONG,      OUTSIDE, OK,     RUNNING, OUTSIDE},
    [SCOPE_MATCH]           = {WRONG,   WRONG,   WRONG,      OUTSIDE, IDLE,   OK,      OUTSIDE},
};
/* clang-format on */

enum refusal request_state_check(enum request_state state, enum message_type request)
{
    return answers[scopes[request]][state];
}

void request_state_explain(enum request_state state, enum message_type request,
                           struct refused *refused)
{
    enum refusal refusal = request_state_check(state, request);
    *refused = (struct refused){.refusal = refusal, .request = request};
    if (refusal == REFUSAL_WRONG_STATE) {
        TEXT_FORMAT(refused->text, "The request %s is not valid %s.", message_name(request),
                    request_state_words(state));
    } else {
        TEXT_COPY(refused->text, refusal_text(refusal));
    }
}

const char *request_state_name(enum request_state state)
{
#define X(name, words) #name,
    static const char *const names[] = {REQUEST_STATES(X)};
#undef X
    return names[state];
}

const char *request_state_words(enum request_state state)
{
#define X(name, words) words,
    static const char *const texts[] = {REQUEST_STATES(X)};
#undef X
    return texts[state];
}
