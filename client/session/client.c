#include "client/session/client.h"

#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "client/session/messages.h"

enum {
    /* For a shard that has never answered, and for one that answers over a very bad link. */
    SILENT_PATIENCE_MS = 6000,
    PATIENCE_MS = 40000,
    /* The shard forgets an unfinished handshake, so one that drags on is begun afresh. */
    ATTEMPT_MS = 8000,

    EXPECTS_ANSWER_MS = 5000,
    FETCH_CHECK_MS = 50,
};

static bool has_connection(const struct client *client)
{
    return client->stage == CLIENT_LOGGING_IN || client->stage == CLIENT_ONLINE;
}

static bool is_in_match(const struct client *client)
{
    bool watches =
        client->location == AT_WATCHING && client->play != NULL && !client->play->is_over;
    return client->stage == CLIENT_ONLINE && (client->location == AT_MATCH || watches) &&
           !client->progress.awaits_match;
}

static void dial(struct client *client, int64_t now_ms)
{
    int64_t begins_ms = MAX(now_ms, client->dial.redial.pause_ends_ms);
    connection_destroy(&client->connection);
    client->stage = CLIENT_DIALLING;
    client->dial.knock = (struct knock){0};
    client->dial.attempt_ends_ms = begins_ms + ATTEMPT_MS;
    if (client->dial.redirect.awaits_addresses) {
        return;
    }

    dialer_start(&client->dial.dialer, &client->config.key,
                 client->dial.redirect.is_set ? &client->dial.redirect.addresses
                                              : &client->config.addresses,
                 begins_ms);
}

struct client *client_new(const struct client_config *config, int64_t now_ms)
{
    struct client *client = memory_new(1, sizeof *client);
    client->config = *config;
    client->dial.gives_up_ms = now_ms + SILENT_PATIENCE_MS;
    client->room_starts_ms = NEVER_MS;
    dial(client, now_ms);
    return client;
}

void client_free(struct client *client)
{
    if (client != NULL) {
        client_set_fetch(client, ASSET_FETCH_IDLE);
        connection_destroy(&client->connection);
        chat_clear(&client->chat);
        prompts_clear(&client->prompts);
        lookups_drop_all(&client->lookups);
        download_free(client->fetch.download);
        buffer_release(&client->dial.room_request);
        data_export_clear(&client->answers.export);
        replay_fetch_clear(&client->answers.replay_fetch);
        play_free(client->play);
        free(client);
    }
}

static void send_login(struct client *client)
{
    const struct client_config *config = &client->config;
    const struct asset_set *files =
        config->library != NULL ? &config->library->files : &(struct asset_set){0};
    bool is_fetching = client->fetch.state == ASSET_FETCH_RUNNING;
    struct login login = {.protocol_version = PROTOCOL_VERSION,
                          .purpose = is_fetching ? LOGIN_QUERY : config->purpose,
                          .voucher = config->voucher,
                          .revision = REVISION_NEWEST,
                          .client_kind = config->kind,
                          .assets_count = files->count};
    TEXT_COPY(login.name, config->name);
    TEXT_COPY(login.code, config->code);
    memcpy(login.ticket, client->dial.redirect.move.ticket, TICKET_SIZE);
    for (int i = 0; i < files->count; i++) {
        memcpy(login.assets[i].bytes, files->assets[i].hash, ASSET_HASH_SIZE);
    }
    client->fetch.offered_changes = config->library != NULL ? config->library->changes : 0;
    client_write(client, MESSAGE_LOGIN, &login);
}

static void take_handshake(struct client *client, const struct datagram *datagram)
{
    struct client_config *config = &client->config;
    struct handshake_result handshake;
    bool finished = dialer_receive(&client->dial.dialer, datagram, &handshake);
    if (client->dial.dialer.answered && !client->dial.was_answered) {
        client->dial.was_answered = true;
        client->dial.gives_up_ms = datagram->arrived_ms + PATIENCE_MS;
    }
    if (!finished) {
        return;
    }

    uint8_t *key =
        client->dial.redirect.is_set ? client->dial.redirect.move.key : config->shard_key;
    if (config->knows_shard_key && memcmp(key, handshake.peer_key, KEY_SIZE) != 0) {
        client_fail(client, REFUSAL_SHARD_KEY_CHANGED, refusal_text(REFUSAL_SHARD_KEY_CHANGED));
        return;
    }

    config->knows_shard_key = true;
    memcpy(key, handshake.peer_key, KEY_SIZE);
    connection_init(&client->connection, ROLE_CLIENT, &handshake, datagram->arrived_ms);
    client->stage = CLIENT_LOGGING_IN;
    send_login(client);
}

static void tell_observer(const struct client *client, const struct message *message,
                          int64_t now_ms)
{
    struct client_observer *observer = client->config.observer;
    if (observer != NULL && client->stage == CLIENT_ONLINE) {
        observer->take_message(observer, message, now_ms);
    }
}

static void read_messages(struct client *client, int64_t now_ms)
{
    const uint8_t *bytes;
    size_t size;
    struct message message;
    while (has_connection(client) && !client->dial.starts_over &&
           connection_peek(&client->connection, &bytes, &size)) {
        bool well_formed = message_decode(&message, bytes, size);
        channel_drop(&client->connection.channel);
        if (well_formed) {
            client_take_message(client, &message, now_ms);
            tell_observer(client, &message, now_ms);
        } else {
            client_fail(client, REFUSAL_MALFORMED, refusal_text(REFUSAL_MALFORMED));
        }
    }
}

bool client_receive(struct client *client, struct datagram *datagram)
{
    struct payload payload;
    if (client->dial.redirect.awaits_addresses) {
        return false;
    }
    if (client->stage == CLIENT_DIALLING) {
        take_handshake(client, datagram);
        return false;
    }
    if (knock_is_answered_by(&client->dial.knock, datagram)) {
        knock_count_answer(&client->dial.knock, datagram->arrived_ms);
        return false;
    }
    if (!has_connection(client) || !connection_open(&client->connection, datagram, &payload)) {
        client->dial.rejected_datagrams++;
        return false;
    }

    /* Messages first: they speak of the world as it was before this snapshot. */
    read_messages(client, datagram->arrived_ms);
    return is_in_match(client) && payload.size > 0 &&
           prediction_take_snapshot(&client->play->prediction, &payload, datagram->arrived_ms);
}

static void lose_shard(struct client *client, int64_t now_ms)
{
    int grace_s = client->welcome.shard.reconnect_grace;
    if (client->connection.farewell == FAREWELL_BACKLOG) {
        client_post_notice(client, REFUSAL_BACKLOG, refusal_text(REFUSAL_BACKLOG), now_ms);
    }
    if (client_is_patient(client)) {
        redial_begin(&client->dial.redial, REDIAL_SILENCE, grace_s, now_ms);
    }

    client->dial.gives_up_ms = now_ms + MAX((int64_t)grace_s * MS_PER_S, PATIENCE_MS);
    dial(client, now_ms);
}

static void give_up(struct client *client)
{
    /* A shard that is at its limit of handshakes gives cookies and nothing more. */
    if (client->stage == CLIENT_DIALLING && client->dial.dialer.answered) {
        client_fail(client, REFUSAL_TOO_MANY_HANDSHAKES, refusal_text(REFUSAL_TOO_MANY_HANDSHAKES));
    } else if (client->dial.redial.cause == REDIAL_SHUTDOWN) {
        client_fail(client, REFUSAL_SHUTTING_DOWN,
                    "The shard shut down, and has not come back. Try again later.");
    } else {
        client_fail(client, REFUSAL_NOT_ANSWERING,
                    client->logins > 0
                        ? "The shard has stopped answering. It may be down: try again in a while."
                        : refusal_text(REFUSAL_NOT_ANSWERING));
    }
}

/* The first shard knows where the player belongs, even if the one they were sent to has died. But
 * the first may be gone for good, so one who waits tries both by turns. */
static void dial_elsewhere(struct client *client, int64_t now_ms)
{
    struct client_dial *state = &client->dial;
    bool goes_back = !state->redirect.is_set && state->redial.cause != REDIAL_NONE;
    state->redirect = goes_back ? state->last_shard : (struct redirect){0};
    dial(client, now_ms);
}

static void check_deadlines(struct client *client, int64_t now_ms)
{
    const struct connection *connection = &client->connection;
    if (client->stage == CLIENT_ONLINE &&
        (connection_is_over(connection, now_ms) ||
         knock_finds_forgotten(&client->dial.knock, connection))) {
        lose_shard(client, now_ms);
    }
    if (client->stage == CLIENT_ONLINE || client->stage == CLIENT_CLOSED) {
        return;
    }

    const struct redial *redial = &client->dial.redial;
    bool is_heard = client->stage == CLIENT_LOGGING_IN && connection->highest_counter >= 0;
    if (now_ms >= (redial->cause != REDIAL_NONE ? redial->gives_up_ms : client->dial.gives_up_ms)) {
        give_up(client);
    } else if (knock_finds_forgotten(&client->dial.knock, connection)) {
        dial(client, now_ms);
    } else if (is_heard ? connection_is_over(connection, now_ms)
                        : now_ms >= client->dial.attempt_ends_ms) {
        dial_elsewhere(client, now_ms);
    }
}

static int64_t send_handshake(struct client *client, int64_t now_ms, struct sink *sink)
{
    struct dialer *dialer = &client->dial.dialer;
    struct redial *redial = &client->dial.redial;
    bool sends_hello = !dialer->finished && now_ms >= dialer->send_due_ms;
    dialer_send(dialer, now_ms, sink);
    if (sends_hello && redial->cause != REDIAL_NONE) {
        dialer->send_due_ms = redial_next_hello_ms(redial, dialer->answered, now_ms);
    }
    return dialer->send_due_ms;
}

static int64_t send_input(struct client *client, int64_t now_ms, struct sink *sink)
{
    struct prediction *prediction = &client->play->prediction;
    struct connection *connection = &client->connection;
    if (now_ms >= prediction_input_due_ms(prediction, &connection->meter)) {
        uint8_t bytes[MAX_PAYLOAD];
        bool is_routine = !prediction->has_unsent &&
                          !prediction_repeats(prediction, &connection->meter) &&
                          prediction_has_begun(prediction);
        size_t size = prediction_write_input(prediction, now_ms, bytes);
        (is_routine ? connection_send_routine : connection_send)(connection, now_ms, bytes, size,
                                                                 sink);
    }
    return prediction_input_due_ms(prediction, &connection->meter);
}

static int64_t ask_for_export(struct client *client, int64_t now_ms)
{
    struct data_export *export = &client->answers.export;
    if (export->state == DATA_EXPORT_DUE && now_ms >= export->due_ms &&
        client_request(client, MESSAGE_ASK_DOSSIER, &export->next)) {
        export->state = DATA_EXPORT_ASKED;
    }
    return export->state == DATA_EXPORT_DUE && client->stage == CLIENT_ONLINE ? export->due_ms
                                                                              : NEVER_MS;
}

static int64_t ask_for_replay(struct client *client, int64_t now_ms)
{
    struct replay_fetch *fetch = &client->answers.replay_fetch;
    if (fetch->state == REPLAY_FETCH_DUE && now_ms >= fetch->due_ms &&
        client_request(client, MESSAGE_ASK_REPLAY, &fetch->next)) {
        fetch->state = REPLAY_FETCH_ASKED;
    }
    return fetch->state == REPLAY_FETCH_DUE && client->stage == CLIENT_ONLINE ? fetch->due_ms
                                                                              : NEVER_MS;
}

/* Thousands may idle on the shard screen, where little depends on hearing the news at once. */
static void judge_eagerness(struct client *client, int64_t now_ms)
{
    if (client->connection.channel.outgoing.size > 0) {
        client->dial.asking_ms = now_ms;
    }

    bool is_idle =
        client->location == AT_SHARD_SCREEN && now_ms - client->dial.asking_ms >= EXPECTS_ANSWER_MS;
    client->connection.is_eager = !is_idle && !is_in_match(client);
}

int64_t client_advance(struct client *client, int64_t now_ms, struct sink *sink)
{
    if (client->fetch.state == ASSET_FETCH_WAITING && client->stage != CLIENT_CLOSED) {
        if (client->config.library->fetcher != NULL) {
            return now_ms + FETCH_CHECK_MS;
        }
        client_set_fetch(client, ASSET_FETCH_IDLE);
    }
    if (client->dial.starts_over) {
        client->dial.starts_over = false;
        client->dial.gives_up_ms = now_ms + PATIENCE_MS;
        if (client->stage != CLIENT_DIALLING) {
            connection_close(&client->connection, FAREWELL_LEAVING, sink);
        }
        dial(client, now_ms);
    }

    check_deadlines(client, now_ms);
    prompts_close_lapsed(&client->prompts, now_ms);
    if (client->stage == CLIENT_CLOSED) {
        /* Acknowledging the goodbye lets the shard forget us at once. */
        if (client->connection.channel.owes_acknowledgement) {
            connection_send(&client->connection, now_ms, NULL, 0, sink);
        }
        return NEVER_MS;
    }

    if (client->dial.redirect.awaits_addresses) {
        return client->dial.attempt_ends_ms;
    }

    int64_t due_ms = NEVER_MS;
    if (client->stage == CLIENT_DIALLING || client->connection.highest_counter < 0) {
        due_ms = send_handshake(client, now_ms, sink);
    }
    if (is_in_match(client)) {
        due_ms = send_input(client, now_ms, sink);
    }
    if (has_connection(client)) {
        int64_t export_ms = ask_for_export(client, now_ms);
        int64_t replay_ms = ask_for_replay(client, now_ms);
        judge_eagerness(client, now_ms);
        connection_flush(&client->connection, now_ms, sink);
        due_ms =
            MIN(MIN(due_ms, export_ms), MIN(replay_ms, connection_due_ms(&client->connection)));
    }
    if (has_connection(client) && client_is_patient(client)) {
        int64_t knock_ms = knock_advance(&client->dial.knock, &client->connection, now_ms, sink);
        due_ms = MIN(due_ms, knock_ms);
    }
    return MAX(due_ms, now_ms + 1);
}

void client_close(struct client *client, enum farewell farewell, struct sink *sink)
{
    if (has_connection(client)) {
        connection_close(&client->connection, farewell, sink);
    }
    if (client->stage != CLIENT_CLOSED) {
        client_fail(client, REFUSAL_NONE, "");
    }
}

const char *client_awaited_address(const struct client *client)
{
    const struct redirect *redirect = &client->dial.redirect;
    return redirect->awaits_addresses ? redirect->move.address : NULL;
}

void client_take_addresses(struct client *client, const struct address_list *addresses,
                           const char *failure)
{
    struct redirect *redirect = &client->dial.redirect;
    if (!redirect->awaits_addresses || client->stage == CLIENT_CLOSED) {
        return;
    }

    redirect->awaits_addresses = false;
    if (addresses == NULL) {
        client_fail(client, REFUSAL_NOT_ANSWERING, failure);
        return;
    }

    redirect->addresses = *addresses;
    client_start_over(client);
}
