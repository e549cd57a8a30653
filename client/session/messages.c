#include "client/session/messages.h"

#include <sodium.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "client/session/war.h"
#include "room/settings/playlist.h"

enum {
    PART_PATIENCE_MS = 30000
};

static void move_to(struct client *client, enum client_location location, int64_t now_ms)
{
    if (location != AT_SHARD_SCREEN || client->location > AT_SHARD_SCREEN) {
        client->moves++;
    }

    /* What was refused on the shard screen is no news in a room. */
    if (client->location == AT_SHARD_SCREEN && location > AT_SHARD_SCREEN &&
        client->notice.refusal != REFUSAL_NONE) {
        client->notice.text[0] = '\0';
    }

    client->location = location;
    client->progress.awaits_match = false;
    conversation_leave_place(&client->chat, &client->reply, now_ms);
    prompts_close(&client->prompts, PROMPT_VOTE, now_ms);
    play_free(client->play);
    client->play = NULL;
    client->room.id = 0;
}

static const char *why_room_is_gone(const struct client *client)
{
    if (!sodium_is_zero(client->dial.redirect.move.ticket, TICKET_SIZE)) {
        return "Your shard is closing, so you have been moved to another.";
    }
    if (client->dial.redial.cause == REDIAL_SHUTDOWN) {
        return "You are back, but your room closed when the shard shut down.";
    }
    return "You are no longer in the room: the shard restarted, or was out of reach for too long.";
}

static bool take_rules(struct client *client, const struct welcome *welcome, struct error *error)
{
    const struct catalog *catalog =
        library_catalog(client->config.library, welcome->assets, welcome->assets_count, error);
    client->rules = catalog != NULL ? &catalog->rules : NULL;
    client->campaign = catalog != NULL ? &catalog->campaign : NULL;
    return catalog != NULL;
}

static void take_welcome(struct client *client, const struct welcome *welcome, int64_t now_ms)
{
    struct error error;
    if (client->config.library != NULL && !take_rules(client, welcome, &error)) {
        client_fail(client, REFUSAL_ASSETS_DIFFER, error.text);
        return;
    }

    memory_copy_sparsely(&client->welcome, welcome, sizeof *welcome);
    client->stage = CLIENT_ONLINE;
    client->config.code[0] = '\0';
    client_set_fetch(client, ASSET_FETCH_IDLE);
    client->logins++;
    if (client->dial.redirect.move.asks_again && client->dial.room_request.size > 0) {
        connection_write(&client->connection, client->dial.room_request.bytes,
                         client->dial.room_request.size);
    }
    const char *why_gone = why_room_is_gone(client);
    bool has_lost_view =
        client->location == AT_WATCHING && client->dial.redial.cause != REDIAL_NONE;
    client->dial.redirect.move.asks_again = false;
    memset(client->dial.redirect.move.ticket, 0, TICKET_SIZE);
    client->dial.last_shard = client->dial.redirect;
    client->dial.redial = (struct redial){0};
    data_export_clear(&client->answers.export);
    replay_fetch_clear(&client->answers.replay_fetch);
    conversation_forget_ids(&client->chat, &client->reply);

    /* The old picture stays up until MATCH_BEGIN comes on the new connection. */
    if (welcome->resumes) {
        client->progress.awaits_match = true;
        conversation_leave_place(&client->chat, &client->reply, now_ms);
        return;
    }
    if (client->location == AT_LOBBY || client->location == AT_MATCH || has_lost_view) {
        client_post_notice(client, REFUSAL_NOT_IN_ROOM, why_gone, now_ms);
    }
    move_to(client, AT_SHARD_SCREEN, now_ms);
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
    if (room->id != client->room.id || (client->progress.awaits_match && !room->running)) {
        move_to(client, AT_LOBBY, now_ms);
    }
    memory_copy_sparsely(&client->room, room, sizeof *room);
    client->room_starts_ms = room->starts_in_ms > 0 ? now_ms + room->starts_in_ms : NEVER_MS;
    prompts_close_call_to(&client->prompts, room->name, now_ms);
}

static void take_chat(struct client *client, const struct chat_line *line, int64_t now_ms)
{
    if (line->deletes != 0) {
        chat_delete(&client->chat, line->deletes);
    } else if (conversation_add(&client->chat, &client->reply, line, now_ms)) {
        client->chat_ms = now_ms;
    }
}

static void begin_match(struct client *client, const struct match_begin *begin, int64_t now_ms)
{
    play_free(client->play);
    client->play = play_new(client->rules, begin, now_ms);
    client->play->playlist = begin->watching ? PLAYLIST_NONE : client->room.playlist;
    client->location = begin->watching ? AT_WATCHING : AT_MATCH;
    client->progress.awaits_match = false;
    client->progress.matches_begun++;

    if (begin->sim_version != SIM_VERSION && !begin->watching) {
        client_post_notice(client, REFUSAL_NONE,
                           "This shard runs another version of the game, so your controls will "
                           "answer a little late.",
                           now_ms);
    }

    /* Whatever was sent before this, and is still on its way, is of another match. */
    client->play->prediction.stream.newest_counter = client->connection.highest_counter;
}

static void take_social(struct client *client, const struct message *message, int64_t now_ms)
{
    switch (message->type) {
    case MESSAGE_PEOPLE:
        lookups_take_people(&client->lookups, &message->people);
        client->answers.count++;
        break;
    case MESSAGE_PLAYER:
        lookups_take_profile(&client->lookups, &message->player_profile);
        break;
    case MESSAGE_COMMANDS:
        lookups_take_commands(&client->lookups, &message->command_list);
        break;
    case MESSAGE_CENSUS:
        lookups_take_census(&client->lookups, &message->census);
        client->answers.count++;
        break;
    case MESSAGE_PROMPT:
        prompts_take(&client->prompts, &message->prompt, now_ms);
        break;
    case MESSAGE_WAR:
        war_take_view(client, &message->war_view, now_ms);
        break;
    case MESSAGE_BATTLE_RESULT:
        war_take_result(client, &message->battle_result);
        break;
    default:
        break;
    }
}

static void take_while_online(struct client *client, const struct message *message, int64_t now_ms)
{
    switch (message->type) {
    case MESSAGE_REFUSED:
        /* A request that crossed a change of location on its way is nothing to tell the player. */
        if (message->refused.refusal != REFUSAL_WRONG_STATE) {
            client_post_notice(client, message->refused.refusal, message->refused.text, now_ms);
        }
        data_export_clear(&client->answers.export);
        replay_fetch_clear(&client->answers.replay_fetch);
        break;
    case MESSAGE_PROFILE:
        client->welcome.shard = message->profile.shard;
        break;
    case MESSAGE_DOSSIER:
        if (!data_export_take_part(&client->answers.export, &message->export_part, now_ms)) {
            client_fail(client, REFUSAL_MALFORMED, refusal_text(REFUSAL_MALFORMED));
        }
        break;
    case MESSAGE_STATS:
        client->answers.stats = message->stats;
        client->answers.count++;
        break;
    case MESSAGE_HALL:
        memory_copy_sparsely(&client->shard_screen, &message->shard_screen,
                             sizeof client->shard_screen);
        client->shard_screen_ms = now_ms;
        client->answers.count++;
        break;
    case MESSAGE_ROOM:
        take_room(client, &message->room_view, now_ms);
        break;
    case MESSAGE_WATCHING:
        move_to(client, AT_WATCHING, now_ms);
        TEXT_COPY(client->room.name, message->watching.room);
        break;
    case MESSAGE_REPLAYS:
        client->answers.replays = message->replay_list;
        client->answers.has_replays = true;
        break;
    case MESSAGE_REPLAY:
        replay_fetch_take_part(&client->answers.replay_fetch, &message->replay_part, now_ms);
        break;
    case MESSAGE_LEFT_ROOM:
        client_post_notice(client, message->left_room.refusal, message->left_room.text, now_ms);
        move_to(client, AT_SHARD_SCREEN, now_ms);
        break;
    case MESSAGE_CHAT:
        take_chat(client, &message->chat_line, now_ms);
        break;
    case MESSAGE_MATCH_BEGIN:
        begin_match(client, &message->match_begin, now_ms);
        break;
    case MESSAGE_MATCH_OVER:
        client->location = client->location == AT_MATCH ? AT_LOBBY : client->location;
        break;
    case MESSAGE_SAVED:
        client->welcome.record = message->saved.record;
        client->progress.rounds_saved++;
        client->progress.last_saved_round = message->saved.round;
        break;
    case MESSAGE_LEADERBOARD:
        client->answers.leaderboard = message->leaderboard;
        client->answers.has_leaderboard = true;
        client->answers.count++;
        break;
    case MESSAGE_CODE:
        client->answers.link_code = message->link_code;
        break;
    default:
        take_social(client, message, now_ms);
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
    if (!download_next_request(client->fetch.download, &request)) {
        library_adopt(client->config.library, &client->fetch.download->gathered);
        client_set_fetch(client, ASSET_FETCH_FINISHED);
        client_start_over(client);
    } else if (client->config.fetching == FETCH_CACHED) {
        client->stage = CLIENT_CLOSED;
        client->farewell = REFUSAL_ASSETS_DIFFER;
        client->config.library->fetcher = NULL;
    } else {
        client->dial.gives_up_ms = now_ms + PART_PATIENCE_MS;
        client->dial.redial.gives_up_ms =
            MAX(client->dial.redial.gives_up_ms, client->dial.gives_up_ms);
        client_write(client, MESSAGE_ASK_ASSET, &request);
    }
}

static void take_while_fetching(struct client *client, const struct message *message,
                                int64_t now_ms)
{
    struct error error;
    if (message->type == MESSAGE_WELCOME) {
        download_free(client->fetch.download);
        client->fetch.download = download_new(&message->welcome, &client->config.library->files,
                                              client->config.fetching != FETCH_TO_MEMORY);
        go_on_fetching(client, now_ms);
    } else if (message->type == MESSAGE_ASSET && client->fetch.download != NULL) {
        if (download_take_part(client->fetch.download, &message->asset_part, &error)) {
            go_on_fetching(client, now_ms);
        } else {
            client_fail(client, REFUSAL_MALFORMED, error.text);
        }
    }
}

/* The reason stays written down, in case the assets can't be had without asking. */
static void fetch_if_allowed(struct client *client)
{
    if (client->farewell != REFUSAL_ASSETS_DIFFER || client->config.fetching == FETCH_NOTHING) {
        return;
    }

    const struct library *library = client->config.library;
    bool may_have_them = library->changes != client->fetch.offered_changes;
    if (!may_have_them && client->fetch.state != ASSET_FETCH_IDLE) {
        return;
    }

    client->stage = CLIENT_LOGGING_IN;
    client->farewell = REFUSAL_NONE;
    client_set_fetch(client, may_have_them || library->fetcher != NULL ? ASSET_FETCH_WAITING
                                                                       : ASSET_FETCH_RUNNING);
    client_start_over(client);
}

static bool take_redirect(struct client *client, const struct move *move, struct error *error)
{
    struct redirect redirect = {.is_set = true, .move = *move};
    redirect.awaits_addresses = client->config.resolve == NULL;
    if (!redirect.awaits_addresses &&
        !client->config.resolve(&redirect.addresses, move->address, DEFAULT_SHARD_PORT, error)) {
        return false;
    }

    client->dial.redirect = redirect;
    return true;
}

/* A move without an address means logging in again at the same shard. */
static void take_move(struct client *client, const struct move *move)
{
    struct error error;
    if (move->address[0] != '\0' && !take_redirect(client, move, &error)) {
        client_fail(client, REFUSAL_NOT_ANSWERING, error.text);
        return;
    }

    client->stage = CLIENT_LOGGING_IN;
    client_start_over(client);
}

static bool is_worth_waiting(const struct client *client, enum refusal refusal, int64_t now_ms)
{
    return refusal == REFUSAL_SHUTTING_DOWN
               ? client_is_patient(client)
               : redial_outlasts(&client->dial.redial, refusal, now_ms);
}

static void wait_and_dial(struct client *client, enum refusal refusal, int64_t now_ms)
{
    if (refusal == REFUSAL_SHUTTING_DOWN) {
        redial_begin(&client->dial.redial, REDIAL_SHUTDOWN, 0, now_ms);
    }
    redial_pause(&client->dial.redial, now_ms);

    client->stage = CLIENT_LOGGING_IN;
    client_set_fetch(client, ASSET_FETCH_IDLE);
    client_start_over(client);
}

void client_take_message(struct client *client, const struct message *message, int64_t now_ms)
{
    if (message->type == MESSAGE_GOODBYE && message->goodbye.refusal == REFUSAL_ASSETS_CHANGED) {
        client->stage = CLIENT_LOGGING_IN;
        client_set_fetch(client, ASSET_FETCH_IDLE);
        client_start_over(client);
    } else if (message->type == MESSAGE_GOODBYE && message->goodbye.refusal == REFUSAL_MOVED) {
        take_move(client, &message->goodbye.move);
    } else if (message->type == MESSAGE_GOODBYE &&
               is_worth_waiting(client, (enum refusal)message->goodbye.refusal, now_ms)) {
        wait_and_dial(client, (enum refusal)message->goodbye.refusal, now_ms);
    } else if (message->type == MESSAGE_GOODBYE) {
        take_goodbye(client, &message->goodbye);
        fetch_if_allowed(client);
    } else if (client->fetch.state == ASSET_FETCH_RUNNING) {
        take_while_fetching(client, message, now_ms);
    } else if (client->stage == CLIENT_ONLINE) {
        take_while_online(client, message, now_ms);
    } else if (message->type == MESSAGE_WELCOME) {
        take_welcome(client, &message->welcome, now_ms);
    }
}
