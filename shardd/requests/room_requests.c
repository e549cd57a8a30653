#include "shardd/requests/room_requests.h"

#include "room/lobby/lobby_owner.h"
#include "shardd/rooms/battles.h"
#include "shardd/rooms/entrance.h"
#include "shardd/rooms/front.h"
#include "shardd/rooms/members.h"
#include "shardd/rooms/quick_play.h"
#include "shardd/rooms/seating.h"
#include "shardd/rooms/spectators.h"

enum refusal request_create_room(struct shard *shard, struct session *session,
                                 const struct message *message)
{
    return entrance_create(&shard->rooms, session->player, &message->create_room);
}

enum refusal request_join_room(struct shard *shard, struct session *session,
                               const struct message *message)
{
    return entrance_join(&shard->rooms, session->player, &message->join_room);
}

enum refusal request_quick_play(struct shard *shard, struct session *session,
                                const struct message *message)
{
    int playlist = message->type == MESSAGE_PLAY ? message->play_request.playlist : PLAYLIST_HUNT;
    return quick_play_enter(&shard->rooms, session->player, playlist);
}

enum refusal request_join_war(struct shard *shard, struct session *session,
                              const struct message *message)
{
    return battles_enter(&shard->rooms, session->player, message->join_war.region - 1,
                         message->join_war.side - 1);
}

enum refusal request_war(struct shard *shard, struct session *session,
                         const struct message *message)
{
    (void)message;
    front_send(&shard->rooms, session);
    return REFUSAL_NONE;
}

enum refusal request_watch(struct shard *shard, struct session *session,
                           const struct message *message)
{
    return entrance_watch(&shard->rooms, session->player, &message->watch);
}

enum refusal request_leave_room(struct shard *shard, struct session *session,
                                const struct message *message)
{
    (void)message;
    if (session->player->location == LOCATION_WATCHING) {
        spectators_send_out(&shard->rooms, session->player, REFUSAL_NONE);
    } else {
        members_send_out(&shard->rooms, session->player, REFUSAL_NONE);
    }
    return REFUSAL_NONE;
}

enum refusal request_set_ready(struct shard *shard, struct session *session,
                               const struct message *message)
{
    struct player *player = session->player;
    return rooms_note_change(
        &shard->rooms, player->room,
        lobby_set_ready(&player->room->lobby, player->id, message->set_ready.ready));
}

enum refusal request_change_settings(struct shard *shard, struct session *session,
                                     const struct message *message)
{
    return members_change_settings(&shard->rooms, session->player,
                                   &message->change_settings.settings);
}

enum refusal request_add_bot(struct shard *shard, struct session *session,
                             const struct message *message)
{
    struct player *player = session->player;
    return rooms_note_change(&shard->rooms, player->room,
                             lobby_add_bot(&player->room->lobby, player->id, message->add_bot.skill,
                                           message->add_bot.point));
}

enum refusal request_hand_over(struct shard *shard, struct session *session,
                               const struct message *message)
{
    struct player *player = session->player;
    return rooms_note_change(
        &shard->rooms, player->room,
        lobby_hand_over(&player->room->lobby, player->id, message->hand_over.member));
}

enum refusal request_remove_member(struct shard *shard, struct session *session,
                                   const struct message *message)
{
    return members_remove(&shard->rooms, session->player, message->remove_member.member);
}

enum refusal request_set_password(struct shard *shard, struct session *session,
                                  const struct message *message)
{
    struct player *player = session->player;
    if (player->id != player->room->lobby.owner) {
        return REFUSAL_NOT_OWNER;
    }

    player->room->password = password_hash_of(message->set_password.password);
    return rooms_note_change(&shard->rooms, player->room, REFUSAL_NONE);
}

/* Only starts count against the allowance, since each costs the main loop a map and a thread. */
enum refusal request_start_match(struct shard *shard, struct session *session,
                                 const struct message *message)
{
    struct player *player = session->player;
    int64_t now_ms = shard->context.now_ms;
    if (!allowance_spend(&player->allowances.starts, &rate_player_starts, now_ms)) {
        return REFUSAL_STARTS_TOO_FAST;
    }

    enum refusal refusal =
        lobby_request_start(&player->room->lobby, player->id, message->start_match.force, now_ms);
    if (refusal != REFUSAL_NONE) {
        allowance_refund(&player->allowances.starts, &rate_player_starts);
    }
    return rooms_note_change(&shard->rooms, player->room, refusal);
}

enum refusal request_end_match(struct shard *shard, struct session *session,
                               const struct message *message)
{
    (void)shard;
    (void)message;
    struct player *player = session->player;
    enum refusal refusal = lobby_may_end(&player->room->lobby, player->id);
    if (refusal == REFUSAL_NONE) {
        room_post(player->room, (struct mail){.kind = MAIL_END});
    }
    return refusal;
}

enum refusal request_choose(struct shard *shard, struct session *session,
                            const struct message *message)
{
    return seating_choose(&shard->rooms, session->player, message);
}

enum refusal request_ask_swap(struct shard *shard, struct session *session,
                              const struct message *message)
{
    return seating_ask_swap(&shard->rooms, session->player, message);
}

enum refusal request_answer_swap(struct shard *shard, struct session *session,
                                 const struct message *message)
{
    return seating_answer_swap(&shard->rooms, session->player, message);
}

enum refusal request_climb_in(struct shard *shard, struct session *session,
                              const struct message *message)
{
    return seating_climb_in(&shard->rooms, session->player, message->climb_in.member);
}

enum refusal request_even_teams(struct shard *shard, struct session *session,
                                const struct message *message)
{
    (void)message;
    struct player *player = session->player;
    room_note_ratings(player->room);
    return rooms_note_change(&shard->rooms, player->room,
                             lobby_even_teams(&player->room->lobby, player->id));
}

enum refusal request_set_paused(struct shard *shard, struct session *session,
                                const struct message *message)
{
    struct room *room = session->player->room;
    enum refusal refusal = lobby_may_end(&room->lobby, session->player->id);
    if (refusal == REFUSAL_NONE && lobby_count_people(&room->lobby) + room->spectator_count > 1) {
        refusal = REFUSAL_NOT_ALONE;
    }
    if (refusal == REFUSAL_NONE && shard->context.stage != SHARD_OPEN) {
        refusal = REFUSAL_SHUTTING_DOWN;
    }
    if (refusal == REFUSAL_NONE) {
        room_set_paused(&shard->rooms, room, message->set_paused.paused);
    }
    return refusal;
}
