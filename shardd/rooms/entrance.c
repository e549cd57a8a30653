#include "shardd/rooms/entrance.h"

#include <sodium.h>

#include "base/text.h"
#include "shardd/players/transfer.h"
#include "shardd/rooms/members.h"
#include "shardd/rooms/muster.h"
#include "shardd/rooms/room_chat.h"
#include "shardd/rooms/spectators.h"
#include "shardd/sessions/session_send.h"

static const char no_password[PASSWORD_SIZE];

/* An address that has used up its guesses is not told even when it is right. To give no password is
 * no guess, since that is how a client learns to ask for one. */
static enum refusal check_password(const struct room *room, const char password[PASSWORD_SIZE],
                                   struct origin *origin, int64_t now_ms)
{
    if (!password_is_set(&room->password) || password[0] == '\0') {
        return password_is_set(&room->password) ? REFUSAL_PASSWORD : REFUSAL_NONE;
    }
    if (!allowance_spend(&origin->guesses, &rate_origin_guesses, now_ms)) {
        return REFUSAL_TOO_MANY_GUESSES;
    }
    if (!password_matches(&room->password, password)) {
        return REFUSAL_PASSWORD;
    }

    allowance_refund(&origin->guesses, &rate_origin_guesses);
    return REFUSAL_NONE;
}

static enum refusal check_entry(const struct rooms *rooms, const struct player *player,
                                const struct room *room, const char password[PASSWORD_SIZE])
{
    int64_t now_ms = rooms->context->now_ms;
    if (door_bars(&room->door, player, now_ms)) {
        return REFUSAL_BARRED;
    }

    enum refusal refusal = passes_admit(&room->door.passes, player->folded, now_ms)
                               ? REFUSAL_NONE
                               : check_password(room, password, player->session->origin, now_ms);
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }
    if (!session_knows(player->session, &room->lobby.settings)) {
        return REFUSAL_NEEDS_UPDATE;
    }
    return room->catalog == rooms->catalogs.newest ? REFUSAL_NONE : REFUSAL_ROOM_OUTDATED;
}

static enum refusal join_with(struct rooms *rooms, struct player *player, struct room *room,
                              const char password[PASSWORD_SIZE])
{
    enum refusal refusal = check_entry(rooms, player, room, password);
    return refusal != REFUSAL_NONE ? refusal : members_join(rooms, room, player);
}

enum refusal entrance_create(struct rooms *rooms, struct player *player,
                             const struct create_room *request)
{
    struct room *room = rooms_find(rooms, request->name);
    if (room != NULL) {
        return request->or_join ? join_with(rooms, player, room, request->password)
                                : REFUSAL_ROOM_NAME_TAKEN;
    }
    if (!player->has_just_moved &&
        cluster_find_room(rooms->players->cluster, request->name) != NULL) {
        return request->or_join ? transfer_to_room(rooms->players, player, request->name)
                                : REFUSAL_ROOM_NAME_TAKEN;
    }

    if (!session_knows(player->session, &request->settings)) {
        return REFUSAL_NEEDS_UPDATE;
    }
    if (!load_has_place(&rooms->context->load) &&
        transfer_to_open_room(rooms->players, player, &request->settings)) {
        return REFUSAL_NONE;
    }

    enum refusal refusal =
        rooms_open(rooms, request->name, ROOM_OWNED, &request->settings, player->id, &room);
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }

    room->password = password_hash_of(request->password);
    return members_join(rooms, room, player);
}

enum refusal entrance_join(struct rooms *rooms, struct player *player,
                           const struct join_room *request)
{
    struct room *room = rooms_find(rooms, request->name);
    return room != NULL ? join_with(rooms, player, room, request->password)
                        : transfer_to_room(rooms->players, player, request->name);
}

static struct room *busiest_room(const struct rooms *rooms, const struct player *player)
{
    struct room *best = NULL;
    struct room *room;
    TAILQ_FOREACH (room, &rooms->all, links.all) {
        if (spectators_check(room) == REFUSAL_NONE && !password_is_set(&room->password) &&
            check_entry(rooms, player, room, no_password) == REFUSAL_NONE &&
            (best == NULL || lobby_count_people(&room->lobby) > lobby_count_people(&best->lobby))) {
            best = room;
        }
    }
    return best;
}

static void begin_watching(struct rooms *rooms, struct player *player, struct room *room)
{
    struct watching watching;
    TEXT_COPY(watching.room, room->name);
    session_tell(player->session, MESSAGE_WATCHING, &watching);
    room_set_paused(rooms, room, false);
    spectators_add(rooms, room, player);
    room_chat_catch_up(room, player);
    room_assign_connection(player);
}

enum refusal entrance_watch(struct rooms *rooms, struct player *player, const struct watch *request)
{
    bool is_named = request->room[0] != '\0';
    struct room *room = is_named ? rooms_find(rooms, request->room) : busiest_room(rooms, player);
    if (room == NULL) {
        return is_named ? transfer_to_room(rooms->players, player, request->room)
                        : REFUSAL_NOTHING_TO_WATCH;
    }

    enum refusal refusal = spectators_check_waiting(room);
    if (refusal == REFUSAL_NONE) {
        refusal = check_entry(rooms, player, room, request->password);
    }
    if (refusal == REFUSAL_NONE) {
        begin_watching(rooms, player, room);
    }
    return refusal;
}

enum refusal entrance_visit(struct rooms *rooms, struct player *player, struct room *room,
                            bool only_watches)
{
    if (!only_watches && muster_excludes(rooms, room, player)) {
        return REFUSAL_NO_PROGRAMS;
    }

    enum refusal to_play = muster_admits(rooms, room, player);
    enum refusal to_watch = spectators_check_waiting(room);
    bool plays = !only_watches && to_play == REFUSAL_NONE;
    if (!plays && (to_watch != REFUSAL_NONE || player->room == room)) {
        return only_watches ? to_watch : to_play;
    }

    enum refusal refusal = check_entry(rooms, player, room, no_password);
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }

    if (player->location == LOCATION_ROOM) {
        members_send_out(rooms, player, REFUSAL_NONE);
    } else if (player->location == LOCATION_WATCHING) {
        spectators_send_out(rooms, player, REFUSAL_NONE);
    }
    if (plays) {
        return members_join(rooms, room, player);
    }
    begin_watching(rooms, player, room);
    return REFUSAL_NONE;
}

bool entrance_is_needed_there(const struct player *player)
{
    const struct room *room = player_own_room(player);
    return room != NULL && room->lobby.owner == player->id && !room->lobby.settings.pass_on &&
           lobby_count_people(&room->lobby) > 1;
}
