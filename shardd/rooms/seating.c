#include "shardd/rooms/seating.h"

#include "base/text.h"
#include "room/lobby/crew.h"
#include "shardd/sessions/session_send.h"

static void remember_choices(struct player *player)
{
    const struct lobby *lobby = &player->room->lobby;
    struct preference preference = lobby_find(lobby, player->id)->preference;
    if (preference.faction >= 0) {
        TEXT_COPY(player->choices.faction, lobby->rules->factions[preference.faction].id);
    }
    if (preference.preset >= 0) {
        TEXT_COPY(player->choices.preset, lobby->rules->presets[preference.preset].id);
    }
}

enum refusal seating_choose(struct rooms *rooms, struct player *player,
                            const struct message *message)
{
    struct lobby *lobby = &player->room->lobby;
    enum refusal refusal;
    switch (message->type) {
    case MESSAGE_CHOOSE_POINT:
        refusal = crew_choose_point(lobby, player->id, message->choose_point.point);
        break;
    case MESSAGE_CHOOSE_PRESET:
        refusal = crew_choose_preset(lobby, player->id, message->choose_preset.preset);
        break;
    case MESSAGE_CHOOSE_FACTION:
        refusal = crew_choose_faction(lobby, player->id, message->choose_faction.faction);
        break;
    default:
        refusal = crew_take_seat(lobby, player->id, message->take_seat.seat);
        break;
    }

    remember_choices(player);
    return rooms_note_change(rooms, player->room, refusal);
}

static enum refusal answer(struct rooms *rooms, struct room *room, member_id holder,
                           member_id asker, bool accepts)
{
    struct lobby *lobby = &room->lobby;
    enum refusal refusal =
        rooms_note_change(rooms, room, crew_answer_swap(lobby, holder, asker, accepts));
    if (refusal == REFUSAL_NONE && !accepts) {
        session_refuse(room_find_player(room, asker)->session, MESSAGE_ASK_SWAP,
                       REFUSAL_SWAP_DECLINED);
    } else if (refusal == REFUSAL_NONE) {
        bool are_crew_mates = lobby_find(lobby, asker)->point == lobby_find(lobby, holder)->point;
        room_post(room, (struct mail){.kind = are_crew_mates ? MAIL_SWAP : MAIL_CLIMB,
                                      .member = asker,
                                      .other = holder});
    }
    return refusal;
}

/* A bot always gives way to a person, and two who ask for each other's seats have agreed. */
enum refusal seating_ask_swap(struct rooms *rooms, struct player *player,
                              const struct message *message)
{
    struct room *room = player->room;
    member_id holder = message->ask_swap.holder;
    const struct member *other = lobby_find(&room->lobby, holder);
    if (other != NULL && other->asks == player->id &&
        other->point == lobby_find(&room->lobby, player->id)->point) {
        return answer(rooms, room, player->id, holder, true);
    }

    enum refusal refusal = rooms_note_change(
        rooms, room, crew_ask_swap(&room->lobby, player->id, holder, rooms->context->now_ms));
    return refusal == REFUSAL_NONE && lobby_find(&room->lobby, holder)->bot
               ? answer(rooms, room, holder, player->id, true)
               : refusal;
}

enum refusal seating_answer_swap(struct rooms *rooms, struct player *player,
                                 const struct message *message)
{
    return answer(rooms, player->room, player->id, message->answer_swap.asker,
                  message->answer_swap.accepts);
}

enum refusal seating_climb_in(struct rooms *rooms, struct player *player, member_id host)
{
    struct room *room = player->room;
    if (host != 0) {
        return rooms_note_change(
            rooms, room,
            crew_ask_to_climb_in(&room->lobby, player->id, host, rooms->context->now_ms));
    }

    enum refusal refusal = crew_may_change(&room->lobby, player->id);
    if (refusal == REFUSAL_NONE) {
        room_post(room, (struct mail){.kind = MAIL_CLIMB, .member = player->id});
    }
    return refusal;
}
