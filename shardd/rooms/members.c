#include "shardd/rooms/members.h"

#include "base/clock.h"
#include "room/lobby/lobby_owner.h"
#include "shardd/rooms/front.h"
#include "shardd/rooms/muster.h"
#include "shardd/rooms/room_view.h"
#include "shardd/rooms/spectators.h"
#include "shardd/war/enlistment.h"

void members_link(struct rooms *rooms, struct room *room, struct player *player)
{
    players_locate(rooms->players, player, LOCATION_ROOM, room);
    LIST_INSERT_HEAD(&room->players, player, links.room);
}

static void unlink_player(struct rooms *rooms, struct player *player)
{
    LIST_REMOVE(player, links.room);
    players_locate(rooms->players, player, LOCATION_NONE, NULL);
    room_assign_connection(player);
}

enum refusal members_join(struct rooms *rooms, struct room *room, struct player *player)
{
    return members_join_side(rooms, room, player, NO_SIDE);
}

enum refusal members_join_side(struct rooms *rooms, struct room *room, struct player *player,
                               int side)
{
    if (!session_knows(player->session, &room->lobby.settings)) {
        return REFUSAL_NEEDS_UPDATE;
    }

    const struct ruleset *rules = room->lobby.rules;
    struct preference preference = {catalog_find_faction(rules, player->choices.faction),
                                    catalog_find_preset(rules, player->choices.preset)};
    struct pledge pledge = muster_pledge(rooms, room, player, side);
    enum refusal refusal = muster_check(rooms, room, player, pledge);
    if (refusal == REFUSAL_NONE) {
        refusal = lobby_join(&room->lobby, player->id, player->name, preference,
                             player->company.tie, pledge);
    }
    if (rooms_note_change(rooms, room, refusal) != REFUSAL_NONE) {
        return refusal;
    }

    lobby_find(&room->lobby, player->id)->program = player->is_program;
    room_set_paused(rooms, room, false);
    members_link(rooms, room, player);
    player->idleness = (struct idleness){0};
    if (room_live_match(room) != NULL) {
        struct entrant entrant = room_entrant(room, lobby_find(&room->lobby, player->id));
        match_post(room->match, &(struct mail){.kind = MAIL_ENTER}, &entrant, sizeof entrant);
    }
    if (war_goes_on_for(rooms->war, &room->stake)) {
        /* A look into a standing room's lobby doesn't decide a whole season. */
        if (!room->lobby.policy->is_standing || room->lobby.running) {
            enlistment_note_battle(rooms->war, player, pledge.side);
        }
        front_show(rooms, player);
    }
    room_view_show(player, rooms->context->now_ms);
    return REFUSAL_NONE;
}

void members_close_room(struct rooms *rooms, struct room *room, enum refusal reason)
{
    room_post(room, (struct mail){.kind = MAIL_END});
    room->closed = true;
    room->lobby.starts_ms = NEVER_MS;
    index_remove(&rooms->by_name, &room->links.name);
    spectators_send_all_out(rooms, room, REFUSAL_WATCHED_ROOM_CLOSED);

    while (!LIST_EMPTY(&room->players)) {
        struct player *player = LIST_FIRST(&room->players);
        unlink_player(rooms, player);
        room_view_close(rooms->players, player, reason);
    }
    rooms_note_change(rooms, room, REFUSAL_NONE);
}

static void drop_member(struct rooms *rooms, struct room *room, member_id id, enum mail_kind how)
{
    room_post(room, (struct mail){.kind = how, .member = id});
    bool goes_on = lobby_leave(&room->lobby, id);
    if (room_is_vacant(room)) {
        room_post(room, (struct mail){.kind = MAIL_END});
        room->lobby.starts_ms = NEVER_MS;
    } else if (!goes_on) {
        members_close_room(rooms, room, REFUSAL_OWNER_LEFT);
    }
    rooms_note_change(rooms, room, REFUSAL_NONE);
}

static void take_out(struct rooms *rooms, struct player *player, enum mail_kind how)
{
    struct room *room = player->room;
    unlink_player(rooms, player);
    drop_member(rooms, room, player->id, how);
}

void members_leave(struct rooms *rooms, struct player *player)
{
    /* One who never came back after a crash didn't choose to go. */
    take_out(rooms, player, player->is_restored ? MAIL_REMOVE : MAIL_LEAVE);
}

void members_send_out(struct rooms *rooms, struct player *player, enum refusal reason)
{
    take_out(rooms, player, reason == REFUSAL_NONE ? MAIL_LEAVE : MAIL_REMOVE);
    room_view_close(rooms->players, player, reason);
}

/* Sends them out, and keeps them out of that room for a while. */
static void throw_out(struct rooms *rooms, struct player *player, enum refusal reason)
{
    door_add_bar(&player->room->door, door_bar_for(player), rooms->context->now_ms);
    members_send_out(rooms, player, reason);
}

enum refusal members_remove(struct rooms *rooms, struct player *owner, member_id target)
{
    struct room *room = owner->room;
    enum refusal refusal = lobby_may_remove(&room->lobby, owner->id, target);
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }

    struct player *other = room_find_player(room, target);
    if (other != NULL) {
        throw_out(rooms, other, REFUSAL_REMOVED);
    } else {
        drop_member(rooms, room, target, MAIL_REMOVE);
    }
    return REFUSAL_NONE;
}

enum refusal members_change_settings(struct rooms *rooms, struct player *owner,
                                     const struct room_settings *settings)
{
    struct room *room = owner->room;
    struct player *player;
    LIST_FOREACH (player, &room->players, links.room) {
        if (owner->id == room->lobby.owner && player->session != NULL &&
            !session_knows(player->session, settings)) {
            return REFUSAL_OLDER_CLIENT_HERE;
        }
    }

    enum refusal refusal = lobby_change_settings(&room->lobby, owner->id, settings);
    struct player *next;
    for (player = LIST_FIRST(&room->spectators); player != NULL; player = next) {
        next = LIST_NEXT(player, links.room);
        if (player->session != NULL && !session_knows(player->session, &room->lobby.settings)) {
            spectators_send_out(rooms, player, REFUSAL_NEEDS_UPDATE);
        }
    }
    return rooms_note_change(rooms, room, refusal);
}
