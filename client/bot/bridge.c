#include "client/bot/bridge.h"

#include "base/clock.h"
#include "base/macros.h"
#include "client/bot/news_lines.h"
#include "client/session/requests.h"
#include "client/session/war.h"

enum {
    /* After the last line, for its effect and its answer. */
    LINGER_MS = 3000
};

static void fail(struct bridge *bridge, const char *reason)
{
    error_set(&bridge->failure, "%s", reason);
    bridge->stage = BRIDGE_FAILED;
}

/* Refusals, and the reasons for being out of a room, reach a client as notices. */
static void report_notice(struct bridge *bridge)
{
    const struct client *client = bridge->client;
    const struct notice *notice = &client->notice;
    if (notice->count == bridge->notices_seen) {
        return;
    }
    bridge->notices_seen = notice->count;

    /* After a redirect, both the client and the bridge ask again. */
    bool has_left = bridge->is_in_room && client->location < AT_LOBBY;
    if (!has_left &&
        (notice->refusal == REFUSAL_NONE || notice->refusal == REFUSAL_ALREADY_IN_ROOM)) {
        return;
    }

    line_writer_add(&bridge->reporter.writer, news_refusal_line(has_left ? "left" : "refused",
                                                                notice->refusal, notice->text));
    if (bridge->stage == BRIDGE_ENTERING) {
        fail(bridge, notice->text);
    }
}

/* Goes where the program last asked to, or else where the command line did. */
static void enter(struct bridge *bridge, int64_t now_ms)
{
    struct client *client = bridge->client;
    const struct buffer *last_request = &client->dial.room_request;
    bridge->stage = BRIDGE_ENTERING;
    bridge->is_in_room = false;
    bridge->notices_seen = client->notice.count;

    if (last_request->size > 0) {
        connection_write(&client->connection, last_request->bytes, last_request->size);
    } else if (bridge->destination.intent == INTENT_ROOM) {
        client_open_room(client, bridge->destination.room, true);
    } else if (bridge->destination.intent == INTENT_QUICK) {
        client_play(client, bridge->destination.playlist, now_ms);
    } else {
        war_join(client, NO_REGION, SUGGESTED_SIDE, now_ms);
    }
}

static void take_message(struct client_observer *observer, const struct message *message,
                         int64_t now_ms)
{
    struct bridge *bridge = CONTAINER_OF(observer, struct bridge, observer);
    const struct client *client = bridge->client;
    if (bridge_is_over(bridge)) {
        return;
    }

    bool wants_room = bridge->is_in_room || bridge->stage == BRIDGE_ENTERING;
    if (message->type == MESSAGE_WELCOME && !message->welcome.resumes && wants_room) {
        enter(bridge, now_ms);
    } else if (message->type == MESSAGE_ROOM || message->type == MESSAGE_WATCHING) {
        bridge->stage = BRIDGE_OPEN;
    }

    /* It only passes through the shard screen, whose chat is not for it. */
    if (bridge->stage == BRIDGE_OPEN || message->type != MESSAGE_CHAT) {
        reporter_take_message(&bridge->reporter, client, message);
    }
    dispatcher_take_message(&bridge->dispatcher, client, message);
    report_notice(bridge);
    bridge->is_in_room = client->location >= AT_LOBBY;
}

void bridge_open(struct bridge *bridge, struct client *client,
                 const struct destination *destination, int output_fd)
{
    *bridge = (struct bridge){.observer.take_message = take_message,
                              .client = client,
                              .destination = *destination,
                              .leaves_ms = NEVER_MS};
    line_writer_open(&bridge->reporter.writer, output_fd);
    client->config.observer = &bridge->observer;
}

void bridge_close(struct bridge *bridge)
{
    reporter_destroy(&bridge->reporter);
}

/* An input that ends at once still waits for the first room, so that a refusal is a failure. */
static void leave_if_spent(struct bridge *bridge, int64_t now_ms)
{
    const struct client *client = bridge->client;
    if (bridge->stage != BRIDGE_OPEN || !line_reader_is_spent(&bridge->dispatcher.reader)) {
        return;
    }

    bridge->leaves_ms = MIN(bridge->leaves_ms, now_ms + LINGER_MS);
    if (now_ms >= bridge->leaves_ms || dispatcher_is_settled(&bridge->dispatcher, client, now_ms)) {
        bridge->stage = BRIDGE_FINISHED;
    }
}

/* After a reconnection, a match takes no orders until it has begun afresh. */
static bool is_connected(const struct client *client)
{
    bool awaits_match =
        client->location == AT_MATCH && client->progress.awaits_match && !client->room.paused;
    return client->stage == CLIENT_ONLINE && !awaits_match;
}

int64_t bridge_advance(struct bridge *bridge, int64_t now_ms)
{
    struct client *client = bridge->client;
    if (client->stage == CLIENT_CLOSED && !bridge_is_over(bridge)) {
        line_writer_add(&bridge->reporter.writer,
                        news_refusal_line("refused", client->farewell, client->farewell_text));
        fail(bridge, client->farewell_text);
    }
    if (bridge_is_over(bridge)) {
        return now_ms;
    }

    if (client->location == AT_MATCH) {
        prediction_update(&client->play->prediction, now_ms);
    }

    int64_t input_ms = NEVER_MS;
    if (bridge->stage == BRIDGE_OPEN && is_connected(client)) {
        input_ms =
            dispatcher_advance(&bridge->dispatcher, client, &bridge->reporter.writer, now_ms);
    }
    int64_t output_ms = reporter_advance(&bridge->reporter, client, now_ms);

    leave_if_spent(bridge, now_ms);
    return MIN(MIN(input_ms, output_ms), bridge->leaves_ms);
}
