#include "shardd/rooms/room_view.h"

#include "base/clock.h"
#include "base/text.h"
#include "shardd/rooms/room_chat.h"
#include "shardd/sessions/session_send.h"

enum {
    SHOW_EVERY_MS = 50
};

static void encode_view(const struct room *room, int64_t now_ms, struct encoded_message *encoded)
{
    struct room_view view;
    view.id = room->id;
    view.map_seed = room->map_seed;
    view.has_password = password_is_set(&room->password);
    view.region = stake_is_set(&room->stake) ? room->stake.region + 1 : 0;
    view.is_standing = room->lobby.policy->is_standing;
    TEXT_COPY(view.name, room->name);
    lobby_describe(&room->lobby, now_ms, &view);

    int64_t scheduled_in_ms = room->scheduled_ms - now_ms;
    if (view.starts_in_ms == 0 && !view.running && scheduled_in_ms > 0 &&
        scheduled_in_ms <= INT32_MAX) {
        view.starts_in_ms = (int32_t)scheduled_in_ms;
    }
    message_encode(encoded, MESSAGE_ROOM, &view);
}

/* A player who is behind gets the room as it is when they have caught up. */
static void show_changes(struct room *room, int64_t now_ms)
{
    struct encoded_message view;
    encode_view(room, now_ms, &view);
    room->view.is_stale = false;
    room->view.due_ms = now_ms + SHOW_EVERY_MS;

    struct player *player;
    LIST_FOREACH (player, &room->players, links.room) {
        if (player->session == NULL || player->sent.room == room->view.version) {
            continue;
        }
        if (session_is_behind(player->session)) {
            room->view.is_stale = true;
        } else {
            session_write(player->session, &view);
            player->sent.room = room->view.version;
        }
    }
}

void room_view_show(struct player *player, int64_t now_ms)
{
    struct encoded_message view;
    encode_view(player->room, now_ms, &view);
    session_write(player->session, &view);
    player->sent.room = player->room->view.version;

    room_chat_catch_up(player->room, player);
    room_assign_connection(player);
}

int64_t room_view_advance(struct room *room, int64_t now_ms)
{
    if (room->view.is_stale && (now_ms >= room->view.due_ms || room->closed)) {
        show_changes(room, now_ms);
    }
    return room->view.is_stale ? room->view.due_ms : NEVER_MS;
}

void room_view_close(struct players *players, struct player *player, enum refusal reason)
{
    struct left_room left = {.refusal = reason};
    TEXT_COPY(left.text, refusal_text(reason));
    session_tell(player->session, MESSAGE_LEFT_ROOM, &left);
    players_send_to_shard_screen(players, player);
}
