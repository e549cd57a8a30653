#include "shardd/requests/request.h"

#include "proto/request_state.h"
#include "shardd/requests/login_requests.h"
#include "shardd/requests/record_requests.h"
#include "shardd/requests/room_requests.h"
#include "shardd/requests/social_requests.h"
#include "shardd/rooms/asset_reload.h"
#include "shardd/sessions/session_send.h"
#include "shardd/shard/departure.h"

static const struct {
    request_handler *handle;
    bool enters_room;
    bool is_automatic; /* a client may send it while its player is idle */
} requests[MESSAGE_TYPE_LIMIT] = {
    [MESSAGE_LOGIN] = {request_login},
    [MESSAGE_ASK_ASSET] = {request_asset},
    [MESSAGE_BROWSE] = {request_browse},
    [MESSAGE_SAY] = {request_say},
    [MESSAGE_UNSAY] = {request_unsay},
    [MESSAGE_CALL_OUT] = {request_call_out},
    [MESSAGE_SET_AWAY] = {request_set_away, .is_automatic = true},
    [MESSAGE_STILL_HERE] = {request_still_here},
    [MESSAGE_ASK_PEOPLE] = {request_people, .is_automatic = true},
    [MESSAGE_ASK_COMMANDS] = {request_commands},
    [MESSAGE_ASK_CENSUS] = {request_census},
    [MESSAGE_CREATE_ROOM] = {request_create_room, .enters_room = true},
    [MESSAGE_JOIN_ROOM] = {request_join_room, .enters_room = true},
    [MESSAGE_QUICK_PLAY] = {request_quick_play, .enters_room = true},
    [MESSAGE_PLAY] = {request_quick_play, .enters_room = true},
    [MESSAGE_JOIN_WAR] = {request_join_war, .enters_room = true},
    [MESSAGE_ASK_WAR] = {request_war, .is_automatic = true},
    [MESSAGE_WATCH] = {request_watch, .enters_room = true},
    [MESSAGE_LEAVE_ROOM] = {request_leave_room},
    [MESSAGE_SET_READY] = {request_set_ready},
    [MESSAGE_CHANGE_SETTINGS] = {request_change_settings},
    [MESSAGE_ADD_BOT] = {request_add_bot},
    [MESSAGE_HAND_OVER] = {request_hand_over},
    [MESSAGE_REMOVE_MEMBER] = {request_remove_member},
    [MESSAGE_SET_PASSWORD] = {request_set_password},
    [MESSAGE_START_MATCH] = {request_start_match},
    [MESSAGE_END_MATCH] = {request_end_match},
    [MESSAGE_CHOOSE_POINT] = {request_choose},
    [MESSAGE_CHOOSE_PRESET] = {request_choose},
    [MESSAGE_CHOOSE_FACTION] = {request_choose},
    [MESSAGE_TAKE_SEAT] = {request_choose},
    [MESSAGE_ASK_SWAP] = {request_ask_swap},
    [MESSAGE_ANSWER_SWAP] = {request_answer_swap},
    [MESSAGE_CLIMB_IN] = {request_climb_in},
    [MESSAGE_EVEN_TEAMS] = {request_even_teams},
    [MESSAGE_SET_PAUSED] = {request_set_paused},
    [MESSAGE_ASK_STATS] = {request_stats},
    [MESSAGE_ASK_PLAYER] = {request_profile, .is_automatic = true},
    [MESSAGE_ASK_LEADERBOARD] = {request_leaderboard},
    [MESSAGE_ASK_REPLAYS] = {request_replays},
    [MESSAGE_ASK_REPLAY] = {request_replay},
    [MESSAGE_ASK_CODE] = {request_code},
    [MESSAGE_SAVE_OPTIONS] = {request_save_options},
    [MESSAGE_ASK_DOSSIER] = {request_export},
    [MESSAGE_FORGET_ME] = {request_forget},
};

static enum request_state state_of(const struct session *session)
{
    if (session->player == NULL) {
        if (session->stage == SESSION_GREETING) {
            return STATE_GREETING;
        }
        return session->stage == SESSION_QUERYING ? STATE_QUERYING : STATE_LOGGING_IN;
    }

    switch (session->player->location) {
    case LOCATION_ROOM:
        return session->player->room->lobby.running ? STATE_MATCH : STATE_LOBBY;
    case LOCATION_WATCHING:
        return STATE_WATCHING;
    default:
        return STATE_HALL;
    }
}

static enum refusal enter_room(struct shard *shard, struct session *session,
                               const struct message *message)
{
    struct player *player = session->player;
    if (asset_reload_renew_player(&shard->rooms, player)) {
        return REFUSAL_NONE;
    }
    if (!allowance_spend(&player->allowances.rooms, &rate_player_rooms, shard->context.now_ms)) {
        return REFUSAL_ROOMS_TOO_FAST;
    }

    enum refusal refusal = requests[message->type].handle(shard, session, message);
    if (session->player != NULL) {
        session->player->has_just_moved = false;
    }
    return refusal;
}

static void dispatch(struct shard *shard, struct session *session, const struct message *message)
{
    enum request_state state = state_of(session);
    if (request_state_check(state, message->type) != REFUSAL_NONE) {
        struct refused refused;
        request_state_explain(state, message->type, &refused);
        session_refuse_with(session, &refused);
        return;
    }

    if (session->player != NULL && !requests[message->type].is_automatic) {
        idle_note_stir(session->player);
    }

    request_handler *handle =
        requests[message->type].enters_room ? enter_room : requests[message->type].handle;
    session_refuse(session, message->type, handle(shard, session, message));
}

void request_handle(struct shard *shard, struct session *session, const struct message *message)
{
    if (session->stage == SESSION_CLOSING) {
        return;
    }

    if (message == NULL ||
        !allowance_spend(&session->usage.requests, &rate_session_requests, shard->context.now_ms)) {
        enum refusal refusal = message == NULL ? REFUSAL_MALFORMED : REFUSAL_TOO_MANY_REQUESTS;
        if (session->player != NULL) {
            departure_expel(shard, session->player, refusal);
        } else {
            session_dismiss(session, refusal);
        }
    } else if (message->type != MESSAGE_UNKNOWN) {
        dispatch(shard, session, message);
    }
}
