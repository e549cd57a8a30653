/* What each message from the shard does to a client. */
#include "base/clock.h"
#include "base/text.h"
#include "client/session/client.h"
#include <sodium.h>
#include <string.h>

enum {
    PART_PATIENCE_MS = 30000
};

void client_post_notice(struct client *client, int refusal, const char *text, int64_t now_ms)
{
    client->notice.count++;
    client->notice.refusal = (enum refusal)refusal;
    client->notice.at_ms = now_ms;
    TEXT_COPY(client->notice.text, text);
}

static void move_to(struct client *client, enum client_place place)
{
    client->place = place;
    client->awaits_match = false;
    chat_clear(&client->chat);
    play_free(client->play);
    client->play = NULL;
    client->room.id = 0;
}

static void take_welcome(struct client *client, const struct welcome *welcome, int64_t now_ms)
{
    struct error error;
    struct library *library = client->config.library;
    if (library != NULL && (client->rules = library_rules(library, welcome->assets,
                                                          welcome->assets_count, &error)) == NULL) {
        client_fail(client, REFUSAL_ASSETS_DIFFER, error.text);
        return;
    }

    client->welcome = *welcome;
    client->stage = CLIENT_ONLINE;
    client->config.code[0] = '\0';
    client->has_fetched = false;
    client->logins++;
    if (client->abroad.move.asks_again && client->last_wish.size > 0) {
        connection_write(&client->connection, client->last_wish.bytes, client->last_wish.size);
    }
    bool was_moved = !sodium_is_zero(client->abroad.move.ticket, TICKET_SIZE);
    client->abroad.move.asks_again = false;
    memset(client->abroad.move.ticket, 0, TICKET_SIZE);
    dossier_clear(&client->dossier);
    replay_fetch_clear(&client->replay_fetch);

    /* The old picture stays up until the match has introduced itself on the new connection. */
    if (welcome->resumes) {
        client->awaits_match = true;
        chat_clear(&client->chat);
        return;
    }
    if (client->place == PLACE_LOBBY || client->place == PLACE_MATCH) {
        client_post_notice(client, REFUSAL_NOT_IN_ROOM,
                           was_moved ? "Your shard is closing, so you have been moved to another."
                                     : "You are no longer in the room: the shard restarted, or was "
                                       "out of reach for too long.",
                           now_ms);
    }
    move_to(client, PLACE_HALL);
}

static void take_goodbye(struct client *client, const struct goodbye *goodbye)
{
    client_fail(client, (enum refusal)goodbye->refusal, goodbye->text);
    for (int i = 0; i < goodbye->files_count; i++) {
        const char *name = goodbye->files[i].text;
        bool differs = client->config.library != NULL &&
                       asset_set_find_name(&client->config.library->files, name) != NULL;
        TEXT_APPEND(client->farewell_text, "%s%s is %s", i == 0 ? " " : ", ", name,
                    differs ? "different" : "missing");
    }
    if (goodbye->more_files > 0) {
        TEXT_APPEND(client->farewell_text, ", and %d more", goodbye->more_files);
    }
    if (goodbye->files_count > 0) {
        TEXT_APPEND(client->farewell_text, ".");
    }
}

static void take_room(struct client *client, const struct room_view *room, int64_t now_ms)
{
    if (room->id != client->room.id || (client->awaits_match && !room->running)) {
        move_to(client, PLACE_LOBBY);
    }
    client->room = *room;
    client->room_starts_ms = room->starts_in_ms > 0 ? now_ms + room->starts_in_ms : NEVER_MS;
}

static void take_chat(struct client *client, const struct chat_line *line, int64_t now_ms)
{
    if (line->deletes != 0) {
        chat_delete(&client->chat, line->deletes);
    } else if (chat_find(&client->chat, line->id) == NULL) {
        chat_add(&client->chat, line);
        client->chat_ms = now_ms;
    }
}

static void begin_match(struct client *client, const struct match_begin *begin, int64_t now_ms)
{
    play_free(client->play);
    client->play = play_new(client->rules, begin, now_ms);
    client->place = begin->watching ? PLACE_WATCHING : PLACE_MATCH;
    client->awaits_match = false;
    client->matches_begun++;

    if (begin->sim_version != SIM_VERSION && !begin->watching) {
        client_post_notice(client, REFUSAL_NONE,
                           "This shard runs another version of the game, so your controls will "
                           "answer a little late.",
                           now_ms);
    }

    /* Whatever was sent before this, and is still on its way, is of another match. */
    client->play->prediction.stream.newest_counter = client->connection.highest_counter;
}

static void take_news(struct client *client, const struct message *message, int64_t now_ms)
{
    switch (message->type) {
    case MESSAGE_REFUSED:
        /* A request that crossed a change of place on its way is nothing to tell the player. */
        if (message->refused.refusal != REFUSAL_WRONG_STATE) {
            client_post_notice(client, message->refused.refusal, message->refused.text, now_ms);
        }
        dossier_clear(&client->dossier);
        replay_fetch_clear(&client->replay_fetch);
        break;
    case MESSAGE_PROFILE:
        client->welcome.shard = message->profile.shard;
        break;
    case MESSAGE_DOSSIER:
        if (!dossier_take_part(&client->dossier, &message->export_part, now_ms)) {
            client_fail(client, REFUSAL_MALFORMED, refusal_text(REFUSAL_MALFORMED));
        }
        break;
    case MESSAGE_STATS:
        client->stats = message->stats;
        client->answers++;
        break;
    case MESSAGE_HALL:
        client->hall = message->shard_screen;
        client->answers++;
        break;
    case MESSAGE_ROOM:
        take_room(client, &message->room_view, now_ms);
        break;
    case MESSAGE_WATCHING:
        move_to(client, PLACE_WATCHING);
        TEXT_COPY(client->room.name, message->watching.room);
        break;
    case MESSAGE_REPLAYS:
        client->replays = message->replay_list;
        client->has_replays = true;
        break;
    case MESSAGE_REPLAY:
        replay_fetch_take_part(&client->replay_fetch, &message->replay_part, now_ms);
        break;
    case MESSAGE_LEFT_ROOM:
        client_post_notice(client, message->left_room.refusal, message->left_room.text, now_ms);
        move_to(client, PLACE_HALL);
        break;
    case MESSAGE_CHAT:
        take_chat(client, &message->chat_line, now_ms);
        break;
    case MESSAGE_MATCH_BEGIN:
        begin_match(client, &message->match_begin, now_ms);
        break;
    case MESSAGE_MATCH_OVER:
        client->place = client->place == PLACE_MATCH ? PLACE_LOBBY : client->place;
        break;
    case MESSAGE_SAVED:
        client->welcome.record = message->saved.record;
        client->rounds_saved++;
        break;
    case MESSAGE_LEADERBOARD:
        client->leaderboard = message->leaderboard;
        client->has_leaderboard = true;
        client->answers++;
        break;
    case MESSAGE_CODE:
        client->link_code = message->link_code;
        break;
    default:
        break;
    }

    if (client->play != NULL) {
        play_take_message(client->play, message, now_ms);
    }
}

/* Asks for the next part or, with everything gathered, goes back to logging in. */
static void go_on_fetching(struct client *client, int64_t now_ms)
{
    struct ask_asset request;
    if (!download_next_request(client->download, &request)) {
        library_adopt(client->config.library, &client->download->gathered);
        client->is_fetching = false;
        client->has_fetched = true;
        client_start_over(client);
    } else if (client->config.fetching == FETCH_CACHED) {
        client->stage = CLIENT_CLOSED;
        client->farewell = REFUSAL_ASSETS_DIFFER;
    } else {
        client->gives_up_ms = now_ms + PART_PATIENCE_MS;
        client_write(client, MESSAGE_ASK_ASSET, &request);
    }
}

static void take_while_fetching(struct client *client, const struct message *message,
                                int64_t now_ms)
{
    struct error error;
    if (message->type == MESSAGE_WELCOME) {
        download_free(client->download);
        client->download = download_new(&message->welcome, &client->config.library->files,
                                        client->config.fetching != FETCH_TO_MEMORY);
        go_on_fetching(client, now_ms);
    } else if (message->type == MESSAGE_ASSET && client->download != NULL) {
        if (download_take_part(client->download, &message->asset_part, &error)) {
            go_on_fetching(client, now_ms);
        } else {
            client_fail(client, REFUSAL_MALFORMED, error.text);
        }
    }
}

/* The reason stays written down, in case the assets can't be had without asking. */
static void fetch_if_allowed(struct client *client)
{
    if (client->farewell == REFUSAL_ASSETS_DIFFER && client->config.fetching != FETCH_NOTHING &&
        !client->has_fetched && !client->is_fetching) {
        client->stage = CLIENT_LOGGING_IN;
        client->farewell = REFUSAL_NONE;
        client->is_fetching = true;
        client_start_over(client);
    }
}

static void take_move(struct client *client, const struct move *move)
{
    struct error error;
    struct abroad abroad = {true, .move = *move};
    if (move->address[0] != '\0' &&
        !address_resolve(&abroad.addresses, move->address, DEFAULT_SHARD_PORT, &error)) {
        client_fail(client, REFUSAL_NOT_ANSWERING, error.text);
        return;
    }

    client->abroad = move->address[0] != '\0' ? abroad : client->abroad;
    client->stage = CLIENT_LOGGING_IN;
    client_start_over(client);
}

void client_take_message(struct client *client, const struct message *message, int64_t now_ms)
{
    if (message->type == MESSAGE_GOODBYE && message->goodbye.refusal == REFUSAL_ASSETS_CHANGED) {
        client->stage = CLIENT_LOGGING_IN;
        client->has_fetched = false;
        client_start_over(client);
    } else if (message->type == MESSAGE_GOODBYE && message->goodbye.refusal == REFUSAL_MOVED) {
        take_move(client, &message->goodbye.move);
    } else if (message->type == MESSAGE_GOODBYE) {
        take_goodbye(client, &message->goodbye);
        fetch_if_allowed(client);
    } else if (client->is_fetching) {
        take_while_fetching(client, message, now_ms);
    } else if (client->stage == CLIENT_ONLINE) {
        take_news(client, message, now_ms);
    } else if (message->type == MESSAGE_WELCOME) {
        take_welcome(client, &message->welcome, now_ms);
    }
}
