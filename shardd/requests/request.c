#include "shardd/requests/request.h"

#include <string.h>

#include "base/text.h"
#include "proto/request_state.h"
#include "shardd/rooms/catalogs.h"
#include "shardd/social/shard_screen.h"
#include "shardd/shard/login.h"
#include "shardd/shard/privacy.h"
#include "shardd/history/rounds.h"
#include "shardd/rooms/room.h"
#include "shardd/rooms/seating.h"
#include "shardd/social/talk.h"
#include "shardd/rooms/watch.h"

typedef enum refusal request_handler(struct shard *shard, struct player *player,
                                     const struct message *message);

static enum refusal leave_room(struct shard *shard, struct player *player,
                               const struct message *message)
{
    (void)message;
    if (player->watched != NULL) {
        watch_send_out(shard, player, REFUSAL_NONE);
    } else {
        room_send_out(shard, player, REFUSAL_NONE);
    }
    return REFUSAL_NONE;
}

static enum refusal set_ready(struct shard *shard, struct player *player,
                              const struct message *message)
{
    return room_note_change(
        shard, player->room,
        lobby_set_ready(&player->room->lobby, player->id, message->set_ready.ready));
}

static enum refusal change_settings(struct shard *shard, struct player *player,
                                    const struct message *message)
{
    return room_note_change(shard, player->room,
                            lobby_change_settings(&player->room->lobby, player->id,
                                                  &message->change_settings.settings));
}

static enum refusal add_bot(struct shard *shard, struct player *player,
                            const struct message *message)
{
    return room_note_change(shard, player->room,
                            lobby_add_bot(&player->room->lobby, player->id, message->add_bot.skill,
                                          message->add_bot.point));
}

/* Only starts count against the allowance, since each costs the main loop a map and a thread. */
static enum refusal start_match(struct shard *shard, struct player *player,
                                const struct message *message)
{
    if (!allowance_spend(&player->start_allowance, &rate_player_starts, shard->now_ms)) {
        return REFUSAL_STARTS_TOO_FAST;
    }

    enum refusal refusal = lobby_request_start(&player->room->lobby, player->id,
                                               message->start_match.force, shard->now_ms);
    if (refusal != REFUSAL_NONE) {
        allowance_refund(&player->start_allowance, &rate_player_starts);
    }
    return room_note_change(shard, player->room, refusal);
}

static enum refusal end_match(struct shard *shard, struct player *player,
                              const struct message *message)
{
    (void)shard;
    (void)message;
    enum refusal refusal = lobby_may_end(&player->room->lobby, player->id);
    if (refusal == REFUSAL_NONE) {
        room_end_match(player->room);
    }
    return refusal;
}

static enum refusal hand_over(struct shard *shard, struct player *player,
                              const struct message *message)
{
    return room_note_change(
        shard, player->room,
        lobby_hand_over(&player->room->lobby, player->id, message->hand_over.member));
}

static enum refusal set_password(struct shard *shard, struct player *player,
                                 const struct message *message)
{
    if (player->id != player->room->lobby.owner) {
        return REFUSAL_NOT_OWNER;
    }

    room_set_password(player->room, message->set_password.password);
    return room_note_change(shard, player->room, REFUSAL_NONE);
}

static enum refusal ask_store(struct shard *shard, struct player *player,
                              const struct message *message)
{
    bool may_link = player->holds_key && shard->settings.claim_names;
    return message->type == MESSAGE_ASK_CODE && !may_link
               ? REFUSAL_NOT_CLAIMED
               : records_ask(shard, player->session, message);
}

static enum refusal ask_privacy(struct shard *shard, struct player *player,
                                const struct message *message)
{
    return privacy_ask(shard, player->session, message);
}

static enum refusal set_away(struct shard *shard, struct player *player,
                             const struct message *message)
{
    (void)shard;
    player->away = message->set_away.away;
    return REFUSAL_NONE;
}

/* A handler is called only in the states that proto/request_state.c allows. */
static const struct {
    request_handler *handle;
    bool enters_room;
} requests[MESSAGE_TYPE_LIMIT] = {
    [MESSAGE_BROWSE] = {hall_browse},
    [MESSAGE_CREATE_ROOM] = {room_request_create, .enters_room = true},
    [MESSAGE_JOIN_ROOM] = {room_request_join, .enters_room = true},
    [MESSAGE_QUICK_PLAY] = {room_request_quick_play, .enters_room = true},
    [MESSAGE_LEAVE_ROOM] = {leave_room},
    [MESSAGE_WATCH] = {watch_request, .enters_room = true},
    [MESSAGE_ASK_REPLAYS] = {replays_ask},
    [MESSAGE_ASK_REPLAY] = {replays_ask},
    [MESSAGE_SET_READY] = {set_ready},
    [MESSAGE_CHANGE_SETTINGS] = {change_settings},
    [MESSAGE_ADD_BOT] = {add_bot},
    [MESSAGE_REMOVE_MEMBER] = {room_request_remove},
    [MESSAGE_START_MATCH] = {start_match},
    [MESSAGE_END_MATCH] = {end_match},
    [MESSAGE_CHOOSE_POINT] = {seating_choose},
    [MESSAGE_CHOOSE_PRESET] = {seating_choose},
    [MESSAGE_CHOOSE_FACTION] = {seating_choose},
    [MESSAGE_TAKE_SEAT] = {seating_choose},
    [MESSAGE_ASK_SWAP] = {seating_ask_swap},
    [MESSAGE_ANSWER_SWAP] = {seating_answer_swap},
    [MESSAGE_HAND_OVER] = {hand_over},
    [MESSAGE_SET_PASSWORD] = {set_password},
    [MESSAGE_CALL_OUT] = {talk_call_out},
    [MESSAGE_SAY] = {talk_say},
    [MESSAGE_UNSAY] = {talk_unsay},
    [MESSAGE_ASK_LEADERBOARD] = {ask_store},
    [MESSAGE_ASK_CODE] = {ask_store},
    [MESSAGE_ASK_STATS] = {ask_store},
    [MESSAGE_SAVE_OPTIONS] = {ask_store},
    [MESSAGE_SET_AWAY] = {set_away},
    [MESSAGE_ASK_DOSSIER] = {ask_privacy},
    [MESSAGE_FORGET_ME] = {ask_privacy},
};

static enum refusal answer(struct shard *shard, struct player *player,
                           const struct message *message)
{
    bool enters_room = requests[message->type].enters_room;
    if (enters_room && edition_refresh(shard, player)) {
        return REFUSAL_NONE;
    }
    if (enters_room &&
        !allowance_spend(&player->room_allowance, &rate_player_rooms, shard->now_ms)) {
        return REFUSAL_ROOMS_TOO_FAST;
    }

    /* A handler may end its own caller, but never frees the session. */
    const struct session *session = player->session;
    enum refusal refusal = requests[message->type].handle(shard, player, message);
    if (session->player != NULL && enters_room) {
        session->player->has_just_moved = false;
    }
    return refusal;
}

/* Each part earns the time for the next, up to what a whole set of assets could need. */
static void send_asset(struct shard *shard, struct session *session,
                       const struct ask_asset *request)
{
    const struct asset *asset = asset_set_find_hash(&session->catalog->files, request->hash.bytes);
    size_t size = asset != NULL ? strlen(asset->text) : 0;
    if (asset == NULL || (size_t)request->offset > size ||
        ++session->parts_sent > MAX_ASSETS + MAX_ASSET_SET_SIZE / ASSET_PART_SIZE) {
        session_dismiss(shard, session, REFUSAL_NO_SUCH_CHOICE);
        return;
    }

    struct asset_part part = {.size = (int32_t)size,
                              .bytes_size =
                                  (int32_t)MIN(size - (size_t)request->offset, ASSET_PART_SIZE)};
    TEXT_COPY(part.name, asset->name);
    memcpy(part.bytes, asset->text + request->offset, (size_t)part.bytes_size);
    session_tell(shard, session, MESSAGE_ASSET, &part);
    session->deadline_ms = shard->now_ms + LOGIN_DEADLINE_MS;
    allowance_refund(&session->requests, &rate_session_requests);
}

/* For a session that is nobody, and may only look. */
static enum refusal answer_query(struct shard *shard, struct session *session,
                                 const struct message *message)
{
    switch (message->type) {
    case MESSAGE_ASK_ASSET:
        send_asset(shard, session, &message->ask_asset);
        return REFUSAL_NONE;
    case MESSAGE_BROWSE:
        hall_send_page(shard, session, message->browse.first_room);
        return REFUSAL_NONE;
    case MESSAGE_ASK_STATS:
    case MESSAGE_ASK_LEADERBOARD:
        return records_ask(shard, session, message);
    case MESSAGE_ASK_DOSSIER:
    case MESSAGE_FORGET_ME:
        return privacy_ask(shard, session, message);
    default:
        return REFUSAL_WRONG_STATE;
    }
}

static enum request_state state_of(const struct session *session)
{
    const struct player *player = session->player;
    if (session->stage == SESSION_GREETING) {
        return STATE_GREETING;
    }
    if (session->stage == SESSION_QUERYING) {
        return STATE_QUERYING;
    }
    if (player == NULL) {
        return STATE_LOGGING_IN;
    }
    if (player->room != NULL) {
        return player->room->lobby.running ? STATE_MATCH : STATE_LOBBY;
    }
    return player->watched != NULL ? STATE_WATCHING : STATE_HALL;
}

static void dispatch(struct shard *shard, struct session *session, const struct message *message)
{
    enum request_state state = state_of(session);
    if (request_state_check(state, message->type) != REFUSAL_NONE) {
        struct refused refused;
        request_state_explain(state, message->type, &refused);
        session_refuse_with(shard, session, &refused);
    } else if (state == STATE_GREETING) {
        login_begin(shard, session, &message->login);
    } else {
        enum refusal refusal = state == STATE_QUERYING ? answer_query(shard, session, message)
                                                       : answer(shard, session->player, message);
        session_refuse_request(shard, session, message->type, refusal);
    }
}

void request_handle(struct shard *shard, struct session *session, const struct message *message)
{
    if (session->stage == SESSION_CLOSING) {
        return;
    }

    if (message == NULL ||
        !allowance_spend(&session->requests, &rate_session_requests, shard->now_ms)) {
        enum refusal refusal = message == NULL ? REFUSAL_MALFORMED : REFUSAL_TOO_MANY_REQUESTS;
        if (session->player != NULL) {
            player_expel(shard, session->player, refusal);
        } else {
            session_dismiss(shard, session, refusal);
        }
    } else if (message->type != MESSAGE_UNKNOWN) {
        dispatch(shard, session, message);
    }
}
