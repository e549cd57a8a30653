#include "client/session/requests.h"

#include "base/text.h"

bool client_open_room(struct client *client, const char *name, bool or_join)
{
    struct create_room request = {.settings = client->welcome.shard.room_defaults,
                                  .or_join = or_join};
    TEXT_COPY(request.name, name);
    return client_request(client, MESSAGE_CREATE_ROOM, &request);
}

bool client_join_room(struct client *client, const char *name, const char *password)
{
    struct join_room request = {0};
    TEXT_COPY(request.name, name);
    TEXT_COPY(request.password, password);
    return client_request(client, MESSAGE_JOIN_ROOM, &request);
}

void client_play(struct client *client, enum playlist playlist, int64_t now_ms)
{
    if (playlist == PLAYLIST_HUNT) {
        client_request(client, MESSAGE_QUICK_PLAY, NULL);
    } else if (client_offers(client, playlist)) {
        client_request(client, MESSAGE_PLAY, &(struct play_request){playlist});
    } else {
        client_post_notice(client, REFUSAL_NO_SUCH_CHOICE, "This shard's only playlist is Hunt.",
                           now_ms);
    }
}

bool client_watch(struct client *client, const char *name, const char *password)
{
    struct watch request = {0};
    TEXT_COPY(request.room, name);
    TEXT_COPY(request.password, password);
    return client_request(client, MESSAGE_WATCH, &request);
}

bool client_say(struct client *client, enum chat_channel channel, const char *text)
{
    struct say say = {.channel = channel};
    TEXT_COPY(say.text, text);
    return client_request(client, MESSAGE_SAY, &say);
}

const struct member_entry *client_own_member(const struct client *client)
{
    for (int i = 0; i < client->room.members_count; i++) {
        if (client->room.members[i].id == client->welcome.player_id) {
            return &client->room.members[i];
        }
    }
    return NULL;
}

const struct member_entry *client_seat_asker(const struct client *client)
{
    for (int i = 0; i < client->room.members_count && client->location >= AT_LOBBY; i++) {
        if (client->room.members[i].asks == client->welcome.player_id) {
            return &client->room.members[i];
        }
    }
    return NULL;
}

static void change_seat_in_match(struct client *client, int seat, int64_t now_ms)
{
    struct prediction *prediction = &client->play->prediction;
    const struct vehicle *own = prediction_own_vehicle(prediction, NULL);
    player_index holder = own != NULL ? own->seats[seat].player : prediction->player;
    if (holder == NOBODY) {
        prediction_order(prediction, ORDER_HOP, seat, now_ms);
    } else if (holder != prediction->player) {
        client_request(client, MESSAGE_ASK_SWAP,
                       &(struct ask_swap){client->play->players[holder].entry.member});
    }
}

void client_change_seat(struct client *client, int seat, int64_t now_ms)
{
    if (client->location == AT_MATCH) {
        change_seat_in_match(client, seat, now_ms);
        return;
    }

    const struct member_entry *own = client_own_member(client);
    for (const struct member_entry *member = client->room.members;
         own != NULL && member < client->room.members + client->room.members_count; member++) {
        if (member != own && member->point == own->point && member->seat == seat) {
            client_request(client, MESSAGE_ASK_SWAP, &(struct ask_swap){member->id});
            return;
        }
    }
    client_request(client, MESSAGE_TAKE_SEAT, &(struct take_seat){seat});
}

int client_count_people(const struct client *client)
{
    int count = 0;
    for (int i = 0; i < client->room.members_count; i++) {
        if (!client->room.members[i].bot) {
            count++;
        }
    }
    return count;
}

int client_count_unready(const struct client *client)
{
    const struct room_view *room = &client->room;
    int count = 0;
    for (int i = 0; i < room->members_count; i++) {
        if (!room->members[i].ready && room->members[i].id != room->owner &&
            room->members[i].point >= 0) {
            count++;
        }
    }
    return count;
}
