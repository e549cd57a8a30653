#include "client/session/state.h"

#include "base/text.h"

static void let_others_fetch(const struct client *client)
{
    struct library *library = client->config.library;
    if (library != NULL && library->fetcher == client) {
        library->fetcher = NULL;
    }
}

void client_fail(struct client *client, enum refusal refusal, const char *text)
{
    let_others_fetch(client);
    client->stage = CLIENT_CLOSED;
    client->farewell = refusal;
    TEXT_COPY(client->farewell_text, text);
}

bool client_write(struct client *client, enum message_type type, const void *body)
{
    struct encoded_message encoded;
    if (!message_encode(&encoded, type, body)) {
        return false;
    }

    connection_write(&client->connection, encoded.bytes, encoded.size);

    if (type == MESSAGE_JOIN_ROOM || type == MESSAGE_CREATE_ROOM || type == MESSAGE_QUICK_PLAY ||
        type == MESSAGE_PLAY || type == MESSAGE_JOIN_WAR || type == MESSAGE_WATCH) {
        client->dial.room_request.size = 0;
        buffer_append(&client->dial.room_request, encoded.bytes, encoded.size);
    }
    return true;
}

bool client_request(struct client *client, enum message_type type, const void *body)
{
    return client->stage == CLIENT_ONLINE && client_write(client, type, body);
}

bool client_is_patient(const struct client *client)
{
    return client->logins > 0 && client->config.purpose == LOGIN_PLAY &&
           !client->config.is_impatient;
}

void client_start_over(struct client *client)
{
    client->dial.starts_over = true;
}

void client_post_notice(struct client *client, int refusal, const char *text, int64_t now_ms)
{
    client->notice.count++;
    client->notice.refusal = (enum refusal)refusal;
    client->notice.at_ms = now_ms;
    TEXT_COPY(client->notice.text, text);
}

void client_set_fetch(struct client *client, enum asset_fetch_state state)
{
    client->fetch.state = state;
    if (state == ASSET_FETCH_RUNNING) {
        client->config.library->fetcher = client;
    } else {
        let_others_fetch(client);
    }
}
